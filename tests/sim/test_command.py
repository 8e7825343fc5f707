"""`deskpet sim` as a process."""

import json
import signal
import socket
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from deskpet.link import PetAway, connect, discovery, simulators
from deskpet.sim.simulator import simulate
from support.running import Running, ask, eventually


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_commands_find_it_and_stopping_saves_it(deskpet, home, how):
    undo_nohup = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with Running("sim", "--headless", preexec_fn=undo_nohup) as sim:
        assert sim.says("Serial:").startswith("unix:")
        deskpet("send", "feed")
        before = json.loads(deskpet("status", "--json").stdout)["life"]["bond"]
        assert sim.stop(how) == 0
    assert not simulators.running()
    with simulate(home / "sim") as again:
        assert again.request("status")["life"]["bond"] == before
        assert before["xp"] > 0


def test_a_killed_simulator_is_not_found_and_leaves_its_pet_free(home):
    with Running("sim", "--headless", "--pack", "cat", "--board", "pico") as sim:
        url = sim.says("Serial:")
        assert discovery.candidates() == [url]
        with connect() as pet:
            assert not pet.request("packs")["colour"]
    with pytest.raises(PetAway, match="No pet is plugged in"):
        discovery.candidates()
    with simulate(home / "sim") as again:
        assert again.request("hello")["pack"] == "cat"


def test_one_that_was_named_and_has_stopped_is_not_looked_for(home):
    with simulate(home / "sim") as simulator, connect(simulator.url):
        pass
    with pytest.raises(PetAway, match="No pet is plugged in"):
        discovery.candidates()


def test_a_board_comes_before_a_simulator(usb):
    board = discovery.ListPortInfo("/nowhere/ttyACM0", skip_link_detection=True)
    board.vid, board.pid = 0x2E8A, 0x0005
    usb.append(board)
    with simulators.announced("socket://127.0.0.1:7777"):
        assert discovery.candidates() == [board.device]


def test_a_simulator_does_not_stand_in_for_an_unplugged_pet(usb):
    board = discovery.ListPortInfo("/nowhere/ttyACM0", skip_link_detection=True)
    board.vid, board.pid = 0x2E8A, 0x0005
    usb.append(board)
    discovery.remember(board.device)
    usb.clear()
    with simulators.announced("unix:/sim"), pytest.raises(PetAway, match="--port unix:/sim"):
        discovery.candidates()


def test_it_opens_its_page_without_showing_the_secret_to_other_users(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with Running("sim") as sim:
        url = sim.says("Page:")
        argument = eventually(lambda: opened.exists() and opened.read_text()).strip()
        file = Path(urlsplit(argument).path)
        assert urlsplit(url).fragment not in argument and url in file.read_text()
        assert file.parent.stat().st_mode & 0o077 == 0
        assert "<title>deskpet" in ask(url, "GET", "/").text


def test_the_demo_uses_a_throwaway_pet_that_hooks_do_not_find(repo, home):
    repo.commit("fix: the \x1b[31mleak")
    with Running("sim", "--demo", "--headless") as sim:
        assert sim.says("fix: the") == r"\x1b[31mleak"
        assert sim.says("fix.tiny.")
        assert not simulators.running()
        with connect(sim.says("Serial:")) as pet:
            assert pet.request("status")["commits"] == 1
        with pytest.raises(PetAway, match="No pet is plugged in"):  # not even once it was named
            discovery.candidates()
        assert sim.stop() == 0
    assert not (home / "sim").exists()


def test_the_studio_opens_beside_a_running_simulator_and_leaves_its_pet_alone(home):
    with simulate(home / "sim") as usual, Running("sim", "--headless", "--pack", "cat") as studio:
        with connect(studio.says("Serial:")) as pet:
            eventually(lambda: pet.request("hello")["pack"] == "cat")
        assert usual.request("hello")["pack"] == "duck"
        assert not simulators.running()


@pytest.fixture
def refusal(deskpet, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # these run inside pytest's process

    def run(*arguments):
        result = deskpet("sim", "--no-browser", *arguments)
        assert result.exit_code != 0
        return result.stderr

    return run


def test_a_second_simulator_cannot_share_a_pet(refusal, simulator, tmp_path):
    assert "already running" in refusal("--state", tmp_path / "state")


@pytest.mark.parametrize("option", ["--listen", "--page-port"])
def test_a_port_in_use_names_its_option(refusal, option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert option in refusal(option, taken.getsockname()[1])


def test_bad_arguments_name_their_cause(refusal, repo, tmp_path, monkeypatch):
    assert "Did you mean 'duck'" in refusal("--pack", "duk")
    assert "is a file" in refusal("--state", sys.executable)
    assert "thrown away" in refusal("--demo", "--state", tmp_path)
    assert "no commits" in refusal("--demo")
    monkeypatch.chdir(tmp_path)
    assert "git repository" in refusal("--demo")
