"""What only the real image can show: USB, Ctrl-C, the watchdog and failures at start."""

import json
import random

import pytest

from deskpet.emulator.board import EmulatedBoard
from deskpet.storage.places import FIRMWARE_MAIN
from deskpet_firmware.link import frames
from support.image import image
from support.stories import problems

pytestmark = pytest.mark.slow

SOFT_RESET = b"\x04"
# Two more requests, and a start that fails while a file named `broken` exists.
FAULTS = """
import os
from deskpet_firmware.hardware import wiring
from deskpet_firmware.hardware.system_rp2 import _wait_for_interrupt
from deskpet_firmware.link import board_requests, requests

def hang(*_):
    while True:
        _wait_for_interrupt()

def spoil(*_):
    open("broken", "w").close()
    return {}

board_requests.hang, board_requests.spoil = hang, spoil
requests._OPS += ((board_requests, ("hang", "spoil")),)
if "broken" in os.listdir():
    wiring.Inputs = None
"""


def frame(op):
    return frames.encode(json.dumps({"op": op}))


def await_prompt(board):
    board.run_until(lambda: board.usb.received.endswith(b">>> "))
    return board.read().decode()


def await_restart(board):
    resets = board.chip.resets
    board.run_until(lambda: board.chip.resets > resets, 9000)
    board.run(100)  # for USB to come back


def stop_reading(board, monkeypatch):
    """No packet from the board is acknowledged. Returns what makes the host read again."""
    controller, withheld = board.chip.mcu.usb_ctrl, []
    acknowledge = controller._indicate_buffer_ready

    def withhold(endpoint, out):
        (acknowledge if out or not endpoint else lambda *one: withheld.append(one))(endpoint, out)

    def resume():
        monkeypatch.undo()
        assert withheld
        acknowledge(*withheld[0])

    monkeypatch.setattr(controller, "_indicate_buffer_ready", withhold)
    return resume


def test_stray_bytes_from_power_on_and_a_host_that_never_reads(monkeypatch):
    board = EmulatedBoard(image())
    board.run(60)
    while not any(board.screen):
        assert board.now_ms < 2000, board.read()
        board.write(b"\x03AT\r")
        board.run(20)
    board.write(b"~\x00x\xf0~" + frame("hello")[:20] + b"\x04\x01" + random.Random(1).randbytes(99))
    assert problems(board) == []

    resume = stop_reading(board, monkeypatch)
    board.write(frame("hello") * 10)
    board.run(60)
    lit = board.leds
    board.press("belly")
    assert board.run_until(lambda: board.leds != lit) < 100
    board.run(100)
    board.release()
    board.run(200)
    resume()
    assert [trace["spot"] for trace in board.request("log")["traces"]] == ["belly"]
    assert board.chip.resets == 0


def test_a_hang_and_a_failed_start_are_recorded_and_a_chosen_reset_is_not():
    """One story, because each start takes seconds to emulate."""
    board = EmulatedBoard(image(main=FAULTS + FIRMWARE_MAIN.read_text(encoding="utf-8")))
    board.request("hello")
    board.write(b"\x03\x03")
    assert "comes back in 20 seconds" in await_prompt(board)
    board.write(b"import machine; machine.reset()\r")
    await_restart(board)
    assert problems(board) == []

    board.write(frame("hang"))
    await_restart(board)
    assert [kind for kind, _ in problems(board)] == ["hang"]
    board.request("health", clear=True)

    board.request("spoil")
    board.write(b"\x03\x03")
    await_prompt(board)
    board.write(SOFT_RESET)  # the chip still has the hang as the cause of its last reset
    assert "TypeError" in await_prompt(board)
    board.run(21_000)
    assert board.chip.resets == 2, "it would only fail again"
    board.write(b"os.remove('broken')\r" + SOFT_RESET)
    [(kind, detail)] = problems(board)
    assert kind == "error" and "TypeError" in detail
