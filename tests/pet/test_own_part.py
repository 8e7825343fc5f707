"""An owner's own part, on the simulator. tests/image has the pins, the timer and the watchdog."""

import subprocess
import sys

import pytest

from deskpet.care.own_part import EXAMPLE, read_part
from deskpet.link.events import read_log, send_event
from deskpet_firmware.link.part_requests import PART_FILE
from support.stories import TODAY

ECHO = """\
def on_answer(pet, answer):
    print(answer["kind"], answer["line"])

def on_signal(pet, state, label):
    print(state, label)

def on_stop(pet):
    pet.send("greet")
"""


@pytest.fixture
def board(pet):
    pet.system.runs_parts = True
    pet.system.heap_free = lambda: 100_000
    yield pet
    pet.system.errors.clear()  # the part's own
    assert pet.request("health")["problems"] == []


@pytest.fixture
def fit(board):
    def fit(source, milliseconds=200):
        (board.folder / PART_FILE).write_text(source, "utf-8")
        board.restart()
        board.run(milliseconds)
        return board.request("part")["part"]

    return fit


@pytest.fixture
def add(board, served_pet, deskpet, tmp_path):
    def add(source):
        (tmp_path / "mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        return deskpet("part", "add", tmp_path / "mine.py")

    return add


def test_it_hears_each_answer_once_and_each_change_of_signal(board, fit):
    fit(ECHO)
    fed = send_event(board, "feed")
    committed = send_event(board, "commit", situation="fix.tiny.morning.none", day=TODAY)
    for state in ("working", "working", "failed", "clear"):
        board.request("signal", id="a", state=state, label="make")
        board.run(100)
    assert board.request("part")["part"]["printed"] == [
        f"feed {fed['line']}",
        f"commit {committed['line']}",
        "working make",
        "failed make",
        "None ",
    ]


def test_it_ticks_twenty_times_a_second_and_sends_events(board, fit):
    part = fit(
        "ticks = 0\n"
        "def on_tick(pet):\n"
        "    global ticks\n"
        "    ticks += 1\n"
        "    if ticks % 20 == 0:\n"
        "        print(pet.send('touch', 'head')['spot'], pet.say('Good night')['intent'])\n",
        2100,
    )
    assert part["printed"] == ["head rest"] * 2
    assert [trace["kind"] for trace in read_log(board)] == ["touch", "message"] * 2


@pytest.mark.parametrize(
    ("source", "hook", "line", "why"),
    [
        ("x = 1\n1 / 0", "loading", 2, "ZeroDivisionError"),
        ("\n\nreturn", "loading", 3, "SyntaxError"),
        ("def on_tick(pet):\n    f()\ndef f():\n    raise SystemExit", "on_tick", 4, "SystemExit"),
        ("\ndef on_tick():\n    pass", "on_tick", 2, "TypeError"),
        ("def on_tick(pet):\n    pet.send('dance')", "on_tick", 2, "greet, feed"),
        ("def on_tick(pet):\n    pet.send('feed')", "on_tick", 2, "too many events"),
        ("def on_tick(pet):\n    a\ndef on_stop(pet):\n    b", "on_tick", 2, "'a'"),
    ],
)
def test_the_pet_carries_on_without_a_part_that_raises(board, fit, source, hook, line, why):
    part = fit(source, 2000)
    fault = part["fault"]
    assert (fault["hook"], fault["line"]) == (hook, line)
    assert fault["text"] == source.split("\n")[line - 1].strip()
    assert why in fault["why"]
    assert send_event(board, "feed")["kind"] == "feed"
    board.run(200)
    assert board.request("part")["part"] == part


@pytest.mark.parametrize(("milliseconds", "stopped"), [(15, False), (200, True)])
def test_a_slow_tick_runs_out_of_time(board, fit, milliseconds, stopped):
    slow = f"def on_tick(pet):\n    pet._system.now_ms += {milliseconds}"
    assert bool(fit(slow, 10_000)["fault"]) == stopped


def test_a_part_that_hoards_memory_is_stopped(board, fit):
    board.system.heap_free = lambda: 10_000
    assert "memory" in fit("", 6000)["fault"]["why"]


def test_a_pet_without_one_does_not_load_the_code_for_it(tmp_path):
    script = (
        "import sys, pathlib, deskpet.sim.virtual as v, deskpet.packs.locate as l;"
        "import deskpet.sim.parts as p; p.System.runs_parts = True;"
        f"v.VirtualPet(pathlib.Path({str(tmp_path)!r}), l.pack_bytes('duck')).run(200);"
        "sys.exit('deskpet_firmware.link.own_part' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_commands_add_replace_show_and_remove(board, add, deskpet):
    assert add(ECHO).output == "Your part is running.\n"
    assert "Your part is running" in deskpet("doctor").output
    assert add("print('hello', 2)").output == "> hello 2\nYour part is running.\n"
    assert "greet" in deskpet("log").output, "the first one's on_stop"
    assert deskpet("part", "remove").output == "Removed your part.\n"
    assert "no part" in deskpet("part", "show").output
    assert not list(board.folder.glob("*.py*"))


def test_add_and_doctor_quote_the_line_at_fault(add, deskpet):
    for result in (add("def on_tick(pet):\n    servo.wag()"), deskpet("doctor")):
        assert result.exit_code == 1
        assert "at line 2, in on_tick" in result.output
        assert "servo.wag()" in result.output
        assert "NameError" in result.output


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("\nif x", "mine.py, line 2: expected ':'"),
        ("def on_anwser(pet, answer): pass", "Did you mean 'on_answer'?"),
        ("async def on_tick(pet): pass", "Remove `async`"),
        ("", "has no code"),
        ("#" * 9000, "8,192 bytes"),
        ("x = 1".encode("utf-16"), "UTF-8"),
    ],
    ids=["syntax", "misspelt", "async", "empty", "long", "utf-16"],
)
def test_a_bad_file_leaves_the_old_part_running(board, add, source, complaint):
    add(b"\xef\xbb\xbfprint('old')\r\n")
    assert complaint in add(source).output
    assert (board.folder / PART_FILE).read_bytes() == b"print('old')\n"


def test_a_simulator_runs_nothing_that_is_sent_to_it(pet, served_pet, deskpet, tmp_path):
    assert deskpet("part", "new", tmp_path / "wag.py").exit_code == 0
    assert read_part(tmp_path / "wag.py") == EXAMPLE.read_text("utf-8")
    assert "needs a board" in deskpet("part", "add", tmp_path / "wag.py").output
    assert not (pet.folder / PART_FILE).exists()
    assert deskpet("part", "new", tmp_path / "wag.py").exit_code == 1, "it would be overwritten"
