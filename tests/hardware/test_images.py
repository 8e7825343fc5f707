"""The real images, on the emulator."""

import struct
import subprocess
import sys

import pytest

from deskpet import DeskpetError
from deskpet.emulator.board import EmulatedBoard
from deskpet.image.boards import load_board
from deskpet.image.build import build_image
from deskpet.image.modules import gather
from deskpet_firmware.scenes import selftest
from support.image import booted, image, need_toolchain

DARK = bytes(1024)


def tap(board, name):
    """The trace that a tap leaves."""
    board.press(name)
    board.run(100)
    board.release()
    board.run(600)
    return board.request("log")["traces"][-1]


@pytest.mark.parametrize(
    ("name", "pad", "expected"),
    [
        ("pico", "head", {"kind": "touch", "spot": "head"}),
        ("pico-ttp223", "tail", {"kind": "touch", "spot": "tail"}),
        ("pico-buttons", "belly", {"kind": "touch", "spot": "belly"}),
        ("macropad", "feed", {"kind": "feed"}),
    ],
)
def test_each_rp2040_board_reacts_to_its_own_inputs(name, pad, expected):
    board = booted(name)
    assert board.request("hello")["board"] == name
    before = board.screen
    assert tap(board, pad).items() >= expected.items()
    assert board.screen not in (before, DARK)

    border = bytearray(1024)  # a wrong offset or rotation would show
    selftest.draw(border, "border", 0)
    board.request("selftest", pattern="border", light=0x102008)
    board.run_until(lambda: board.screen == border, limit_ms=200)
    assert board.leds == [0x102008] * board.spec.leds.count
    assert board.request("health")["problems"] == []


def test_missing_parts_leave_the_rest_working_and_are_picked_up_again():
    board = booted()
    board.unplug("display")
    assert tap(board, "head")["spot"] == "head"
    board.unplug("mpr121")
    board.run(2100)
    assert not any(board.request("health")["parts"].values())

    board.replug("display")
    board.replug("mpr121")
    board.run(2100)
    assert board.screen != DARK
    assert tap(board, "tail")["spot"] == "tail"


def test_the_watchdog_ends_a_hang_but_spares_the_prompt():
    main = (
        "from deskpet_firmware.hardware.system_rp2 import Rp2System, _wait_for_interrupt\n"
        "import machine\n"
        "system = Rp2System('')\n"
        "system.take_over()\n"
        "if machine.reset_cause() == machine.WDT_RESET:\n"
        "    stay = system.hand_back()\n"
        "while True:\n"
        "    _wait_for_interrupt()\n"
    )
    board = EmulatedBoard(image(main=main))
    board.run(9000)
    assert board.chip.resets == 1
    board.run(15_000)
    assert board.chip.resets == 1
    board.run(5000)
    assert board.chip.resets == 2  # twenty seconds at the prompt, and the pet comes back


def test_mpremote_gets_in_over_the_socket_and_its_files_outlive_the_power():
    board = booted()
    with board.serve() as url:
        script = "f = open('note', 'w'); f.write('kept' * 200); f.close(); print(6 * 7)"
        mpremote = [sys.executable, "-m", "mpremote", "connect", url, "exec", script]
        assert subprocess.check_output(mpremote, timeout=300).strip() == b"42"
    assert board.chip.flash_ns > 0
    board.power_cycle()
    assert b"kept" * 200 in bytes(board.chip.mcu.flash)
    assert board.request("hello")["pack"] == "duck"


def test_the_pico_2_image_is_for_an_rp2350():
    address, family = struct.unpack_from("<12xI12xI", image("pico2").read_bytes())
    assert (address, family) == (0x10000000, 0xE48BFF59)


def test_an_image_that_would_reach_the_filesystem_is_refused():
    need_toolchain()
    board = load_board("pico")
    with pytest.raises(DeskpetError, match="overlap its filesystem"):
        build_image(board.target, gather(board, bytes(400_000)))
