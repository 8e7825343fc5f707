"""The real images, on the emulator."""

import struct
import subprocess
import sys

import pytest

from deskpet import DeskpetError
from deskpet.emulator.board import EmulatedBoard
from deskpet.image.boards import load_board
from deskpet.image.fill import fill_image
from deskpet.image.targets import KB, RP2040, TARGETS
from deskpet.install.repl import open_repl
from deskpet.packs.locate import open_pack
from deskpet.packs.previews.film import screen_of
from deskpet_firmware.views.mono.view import MonoView
from support.image import blank, booted, filesystem, image, tap
from support.repl import RawRepl

pytestmark = pytest.mark.slow

# By RP2040 target: where the releases put its filesystem and how large, in KB.
FILESYSTEMS = {
    "pico": (640, 1408),
    "pico-w": (1200, 848),
    "macropad": (1024, 7168),
    "touch-lcd": (1024, 15360),
}
DARK = bytes(1024)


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

    view = MonoView(open_pack("duck"))
    frame = view.new_frame()
    view.test_pattern("border", 0)  # a wrong offset or rotation would show
    border = screen_of(frame)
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
    assert board.chip.resets == 2  # twenty seconds at the REPL, and the pet comes back


def test_mpremote_gets_in_over_the_socket_and_its_files_outlive_the_power(tmp_path, monkeypatch):
    (tmp_path / "note").write_text("kept" * 200)
    (tmp_path / "faulty.py").write_text("\n1 // 0")
    monkeypatch.setenv("DESKPET_TIMEOUT", "120")
    board = booted()
    with board.serve() as url:
        steps = ["cp", "note", ":", "+", "ls", "+", "exec", "print(6 * 7)"]
        mpremote = [sys.executable, "-m", "mpremote", "connect", url, *steps]
        said = subprocess.check_output(mpremote, cwd=tmp_path, timeout=600)
        assert b" 800 note" in said and b"42" in said.split()
        # The command gives its mount ten seconds, which is too little for the emulator.
        with open_repl(url) as repl:
            repl.mount_local(str(tmp_path))
            assert b'faulty.py", line 2' in repl.exec_raw("import faulty")[1]
            repl.umount_local()
    assert board.chip.flash_ns > 0
    board.power_cycle()
    assert b"kept" * 200 in bytes(board.chip.mcu.flash)
    assert board.request("hello")["pack"] == "duck"


def test_the_pico_2_image_is_for_an_rp2350():
    address, family = struct.unpack_from("<12xI12xI", image("pico2").read_bytes())
    assert (address, family) == (0x10000000, 0xE48BFF59)


@pytest.mark.parametrize("name", [name for name in TARGETS if TARGETS[name].chip is RP2040])
def test_the_filesystem_is_where_the_releases_had_it(name):
    start, size = (kilobytes * KB for kilobytes in FILESYSTEMS[name])
    board = EmulatedBoard(image(name), name)
    board.run(150)
    assert filesystem(board, range(start, start + size)).fs_stat().block_count * 4 * KB == size


def test_an_owner_can_reach_pwm_adc_and_uart():
    assert (
        RawRepl(booted()).value(
            "[hasattr(__import__('machine'), name) for name in ('PWM', 'ADC', 'UART')]"
        )
        == [True] * 3
    )


def test_an_image_may_reach_the_filesystem_and_no_further():
    board = load_board("pico")
    room = 640 * KB - len(fill_image(blank(RP2040), board, b"")) // 2
    assert len(fill_image(blank(RP2040), board, bytes(room))) // 2 == 640 * KB
    with pytest.raises(DeskpetError, match="overlap its filesystem"):
        fill_image(blank(RP2040), board, bytes(room + 256))
