"""Another machine's use of the pet. Here the test is that machine, and a service is the laptop."""

import json
import os
import shutil
import signal
import socket
import stat
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner

from deskpet.commands.doctor import doctor
from deskpet.far.door import Door
from deskpet.far.relay import Relay
from deskpet.git import hooks, outbox
from deskpet.link import PetRefused, connect, sockets
from deskpet.link.events import read_log, send_event
from deskpet.signals import courier, names
from deskpet.signals.mailbox import Mailbox
from deskpet.signals.message import make_moment, make_signal
from support.repos import Repo, private_environment
from support.running import Running, eventually
from support.sshd import sshd
from support.stories import TODAY

WHERE = names.on_machine("make in shop", socket.gethostname())


@pytest.fixture
def sockets_folder():
    """A socket's path must be short."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@pytest.fixture
def laptop(sockets_folder, served_pet, monkeypatch):
    """What starts the laptop's service, or `watch`. DESKPET_PORT is its socket."""
    state = sockets_folder / "laptop"
    monkeypatch.setenv("DESKPET_PORT", f"unix:{state}/pet.sock")

    @contextmanager
    def serving(*words, pet=served_pet.url):
        environment = os.environ | {"DESKPET_HOME": str(state), "DESKPET_PORT": pet}
        with Running(*words or ("service", "run"), env=environment) as service:
            eventually(lambda: sockets.answers(f"unix:{state}/far/pet.sock"))
            yield service

    serving.state = state
    return serving


def labels(pet):
    return [one["label"] for one in pet.request("signals")["signals"]]


def ask(machine, **request):
    relay = Relay(None)
    relay.answer({"op": "hello", "machine": machine})
    return relay.answer(request)


@pytest.mark.parametrize(
    "op",
    [
        "backup",
        "restore",
        "time",
        "settings",
        "adopt",
        "wear",
        "status",
        "log",
        "diary",
        "album",
        "screen",
        "health",
        "selftest",
        "focus",
        "line",
        "bootloader",
        "packs",
        "pack_begin",
        "pack_chunk",
        "pack_end",
        "pack_use",
        "pack_remove",
    ],
)
def test_all_else_is_refused_without_reaching_for_the_pet(op):
    assert ask("box", op=op)["error"] == "not_allowed"


@pytest.mark.parametrize("kind", ["touch", "feed", "message", None, ["commit"]])
def test_so_are_events_that_are_not_work(kind):
    assert ask("box", op="event", id="a", kind=kind)["error"] == "not_allowed"


def test_commits_that_are_set_apart_are_each_shown(served_pet):
    for event_id in "ab":
        commit = {"kind": "commit", "situation": "fix.tiny.morning.none", "day": TODAY}
        ask("box", op="event", id=event_id, apart=True, **commit)
    assert [trace.get("silent") for trace in read_log(served_pet)] == [None, None]


def test_a_machine_sees_and_ends_only_its_own_signals(served_pet):
    courier.send(make_signal("job", "failed", "here"))
    for machine in ("one", "two"):
        ask(machine, op="signal", id="job", state="done", label="make", made_up=True)
    assert labels(served_pet) == ["here", "make on two", "make on one"]
    assert [one["label"] for one in ask("one", op="signals")["signals"]] == ["make on one"]
    ask("one", op="signal", id="job", state="clear")
    assert labels(served_pet) == ["here", "make on two"]
    names.switch(on=False)
    courier.tend()
    assert labels(served_pet) == ["here", ""]
    assert ask("one", op="signal", id="job", state="done", label="\x1b")["error"] == "bad_request"


def test_the_socket_is_private_and_heals(sockets_folder, monkeypatch):
    monkeypatch.setenv("DESKPET_HOME", str(sockets_folder))
    paths = sockets_folder / "pet.sock", sockets_folder / "far" / "pet.sock"

    def is_open():
        return all(sockets.answers(f"unix:{path}") for path in paths)

    socket.create_server(str(paths[0]), family=socket.AF_UNIX).close()
    with closing(Door(None)) as first, closing(Door(None)) as second:
        first.keep_open()
        assert (is_open(), stat.S_IMODE(paths[0].stat().st_mode)) == (True, 0o600)
        paths[0].unlink()
        first.keep_open()
        second.keep_open()
        second.close()
        assert is_open()
        first.close()
        second.keep_open()
        assert is_open()
    Door(f"unix:{paths[0]}").keep_open()
    assert not any(path.exists() for path in paths)


def test_only_a_dead_socket_is_taken_away(sockets_folder):
    (file := sockets_folder / "notes").write_text("mine")
    assert not sockets.answers(f"unix:{file}")
    assert file.read_text() == "mine"


@pytest.mark.slow
def test_signals_and_moments_work_as_they_do_on_the_laptop(laptop, served_pet, deskpet, home):
    with laptop("watch", "--no-page"):
        courier.send(make_moment("push", "pushed"))
        courier.send(make_signal("kept", "failed", program="make", folder="/shop"))
        courier.send(make_signal("asked", "waiting", "ship it?", source=os.getpid()))
        eventually(lambda: labels(served_pet) == ["ship it?", names.cut(WHERE, 40)])
        assert [trace["kind"] for trace in read_log(served_pet)] == ["push"]
        send_event(served_pet, "touch")
        mailbox = Mailbox(os.environ["DESKPET_PORT"])
        eventually(lambda: courier.tend() or len(mailbox.live()) == 1)
    shutil.rmtree(laptop.state / "signals")
    with served_pet.lock:
        served_pet.pet.restart()
    with laptop():
        courier.tend()
        eventually(lambda: labels(served_pet) == [names.cut(WHERE, 40)])
        assert deskpet("signal", "clear", "--all").output == ""
        eventually(lambda: labels(served_pet) == [])
        with connect() as pet, pytest.raises(PetRefused, match="only signals, commits and"):
            pet.request("time", minute=30_000_000, offset=0)
    assert not (home / "pets.json").exists()


@pytest.mark.slow
def test_commits_wait_on_the_far_side_while_the_pet_is_unplugged(
    laptop, served_pet, deskpet, scratch, monkeypatch
):
    repo = Repo(scratch / "shop")
    repo.commit()
    monkeypatch.chdir(repo.path)
    with laptop(pet="no-such-port"):
        assert "queued" in deskpet("commit").stdout
    with laptop():
        deskpet("commit")
        assert "counted before" in deskpet("commit").stdout
    assert (served_pet.request("status")["commits"], outbox.has_any()) == (1, False)


@pytest.mark.slow
def test_a_simulator_is_enough_on_the_laptop(laptop):
    with laptop("sim", "--headless", pet="") as sim:
        courier.send(make_signal("asked", "waiting", "ship it?"))

        def shown():
            with connect(sim.says("Serial:")) as pet:
                return labels(pet)

        assert eventually(shown) == ["ship it?"]
        assert sim.stop() == 0
    assert not (laptop.state / "pet.sock").exists()


@pytest.mark.slow
def test_doctor_follows_the_link_as_far_as_the_pet(laptop):
    def board():
        lines = CliRunner().invoke(doctor, ["--json"]).stdout.splitlines()
        [finding] = [one for one in map(json.loads, lines) if one["check"] == "board"]
        return finding["level"], finding["message"]

    assert "log in again" in board()[1]
    with laptop():
        assert board()[0] == "ok"
    with laptop(pet="no-such-port"):
        level, message = board()
        assert (level, "no-such-port" in message) == ("fault", True)


@pytest.mark.slow
def test_through_a_real_sshd(laptop, served_pet, scratch, sockets_folder, home):
    far_socket, shop = sockets_folder / "box.sock", Repo(scratch / "shop")
    hooks.install(shop.path)
    there = private_environment(scratch) | {"DESKPET_HOME": home}
    there |= {"DESKPET_PORT": f"unix:{far_socket}", "cwd": shop.path}

    def deskpet(*words):
        return box.run(sys.executable, "-m", "deskpet", *words, **there)

    def commit():
        assert box.run("git", "commit", "--allow-empty", "-m", "fix: it", **there).returncode == 0

    def counted():
        return served_pet.request("status")["commits"]

    @contextmanager
    def linked():
        with box.log_in() as session, session.stdin:
            yield
            session.stop(signal.SIGKILL)

    line = f"RemoteForward {far_socket} {laptop.state}/pet.sock"
    with laptop(), sshd(scratch / "ssh", line) as box:
        with linked():
            assert deskpet("run", "false").returncode == 1
            where = names.cut(names.on_machine("false in shop", socket.gethostname()), 40)
            eventually(lambda: labels(served_pet) == [where])
            commit()
            eventually(lambda: counted() == 1)
            refused = deskpet("backup", "stolen.json")
            assert (refused.returncode, "only signals, commits" in refused.stderr) == (1, True)
            assert not (shop.path / "stolen.json").exists()
        eventually(lambda: not far_socket.exists())  # which sshd leaves, and would not replace
        commit()
        commit()
        eventually(lambda: len(outbox.names()) >= 2)
        assert counted() == 1
        with linked():
            eventually(lambda: not outbox.has_any())
        assert counted() == 3
