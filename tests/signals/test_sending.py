import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskpet.link import connect, turns
from deskpet.link.events import read_log
from deskpet.signals import courier
from deskpet.signals.launcher import stamp_of
from deskpet.signals.mailbox import Mailbox
from deskpet.signals.message import STALE_SECONDS, STATES, make_moment, make_signal
from support.running import eventually


def test_the_command_shows_each_state(served_pet, deskpet):
    for state in STATES:
        assert deskpet("signal", state.upper()).exit_code == 0
        shown = json.loads(deskpet("status", "--json").stdout)["signal"]
        assert shown == (None if state == "clear" else state)


def test_its_options_reach_the_pet(heard, deskpet):
    deskpet("signal", "waiting", "--id", "deploy", "--label", " go\n\x1b on? ", "--ttl", 90)
    assert heard[0].items() >= {"id": "deploy", "label": "go on?", "ttl": 90}.items()


@given(st.text(max_size=40), st.text(max_size=200))
def test_the_pet_takes_any_id_and_label(pet, name, label):
    pet.request(**make_signal(name, "done", label).request())
    assert pet.request("status")["signal"] == "done"
    pet.request(**make_signal(name, "clear").request())
    assert pet.request("status")["signal"] is None


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_latest_wins_whichever_sender_is_quickest(showing, order):
    signals = [make_signal("job", state) for state in ("working", "waiting", "done")]
    for index in order:
        courier.send(signals[index])
    assert showing() == "done"


def test_a_coarse_clock_still_gives_the_order():
    assert stamp_of("100.N", "99") < stamp_of("100.N", "101") < stamp_of("100.000000001", "7")


def test_a_clock_that_was_put_back_blocks_nothing(showing, monkeypatch):
    courier.send(make_signal("job", "working"))
    now = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: now() - 60 * 10**9)
    courier.send(make_signal("job", "done"))
    assert showing() == "done"


def test_a_moment_that_waited_long_is_dropped(served_pet, monkeypatch):
    Mailbox(served_pet.url).post(make_moment("push", "stale"))
    now = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: now() + STALE_SECONDS * 10**9)
    Mailbox(served_pet.url).post(make_moment("tag", "fresh"))
    courier.send(make_signal("job", "done"))
    assert [trace["kind"] for trace in read_log(served_pet)] == ["tag"]


@pytest.mark.parametrize(
    "damage", [b"", b"[[[", b"7", b"[[[1, 2], 3, 4]]", b"\xff", b'{"format":1,"entries":[[{}]]}']
)
def test_a_damaged_mailbox_is_an_empty_one(showing, home, damage):
    courier.send(make_signal("job", "working"))
    next(home.glob("signals/*.json")).write_bytes(damage)
    courier.send(make_signal("job", "done"))
    assert showing() == "done"


@pytest.mark.parametrize("words", ["signal done", "focus"])
def test_a_released_pet_is_to_be_upgraded(released_pet, deskpet, words):
    result = deskpet(*words.split())
    assert (result.exit_code, "deskpet install" in result.stderr) == (1, True)


def test_focus(served_pet, deskpet, showing):
    assert "25 min" in deskpet("focus").stdout
    assert showing() == "working"
    deskpet("focus", 0)
    assert showing() is None


def test_however_many_signals_wait_a_commit_has_only_eight_ahead(heard, served_pet, monkeypatch):
    mailbox, settle = Mailbox(served_pet.url), Mailbox.settle
    for number in range(40):
        mailbox.post(make_signal(f"job{number}", "working"))

    def commit():
        with connect():
            return len(heard)

    def settle_and_let_a_commit_arrive(*arguments):
        settle(*arguments)
        if not commits:
            commits.append(pool.submit(commit))
            eventually(lambda: turns.someone_is_waiting(served_pet.url))

    commits = []
    monkeypatch.setattr(Mailbox, "settle", settle_and_let_a_commit_arrive)
    with ThreadPoolExecutor() as pool:
        courier.send(make_signal("last", "done"))
    assert (commits[0].result(), len(heard)) == (8, 41)


@pytest.mark.parametrize("module", ["agents.hook", "shells.outcome", "api"])
def test_a_hook_imports_nothing_heavy(module):
    script = f"import sys, deskpet.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"click", "pydantic", "rich", "PIL"}.intersection(loaded)
