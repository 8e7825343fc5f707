import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from deskpet import DeskpetError
from deskpet.image.targets import RP2040, RP2350
from deskpet.install import drives, locate
from deskpet.install.locate import find_board, flash_and_await_port

PICO = (0x2E8A, 0x0005)


def mount(folder, board_id="RPI-RP2"):
    folder.mkdir(parents=True)
    (folder / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\r\nBoard-ID: {board_id}\r\n")
    return folder


@pytest.fixture
def terminals(monkeypatch):
    pytest.importorskip("tty", reason="needs pseudo-terminals")
    from support.serial_boards import TerminalBoard

    monkeypatch.setenv("DESKPET_TIMEOUT", "0.1")
    boards = TerminalBoard(None), TerminalBoard(None)
    yield boards
    for board in boards:
        board.close()


@pytest.mark.parametrize("place", ["media/sam/RPI-RP2", "run/media/sam/RPI-RP2", "Volumes/RPI-RP2"])
def test_the_drive_is_found_where_linux_and_macos_mount_it(tmp_path, place):
    mount(tmp_path / "media" / "FEATHERBOOT", "SAMD21G18A-Feather-v0")
    folder = mount(tmp_path / place)
    assert find_board(None, None) == drives.Drive(folder, RP2040)


def test_on_windows_each_drive_letter_is_tried(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert {Path("D:/"), Path("Z:/")} < set(drives.mount_points())


def test_the_drive_tells_the_chip_and_any_other_folder_is_refused(tmp_path):
    assert find_board(None, mount(tmp_path / "a", "RP2350")).chip == RP2350
    with pytest.raises(DeskpetError, match="not the drive of"):
        find_board(None, tmp_path)


def test_it_never_picks_one_of_several(tmp_path, usb, terminals):
    with pytest.raises(DeskpetError, match="No board is plugged in"):
        find_board(None, None)
    usb += [terminals[0].as_usb(*PICO), terminals[1].as_usb(0x1A86, 0x7523)]
    assert find_board(None, None) == terminals[0].device
    usb[1] = terminals[1].as_usb(*PICO)
    with pytest.raises(DeskpetError, match="Choose one with --port"):
        find_board(None, None)
    mount(tmp_path / "Volumes" / "RPI-RP2")
    mount(tmp_path / "Volumes" / "RPI-RP2 1")
    with pytest.raises(DeskpetError, match="Choose one with --drive"):
        find_board(None, None)


def test_after_flashing_only_a_new_port_is_taken(tmp_path, usb, terminals, monkeypatch):
    bystander, flashed = terminals
    usb.append(bystander.as_usb(*PICO, "aaaaaa"))
    drive = drives.drive_at(mount(tmp_path / "drive"))
    with pytest.raises(DeskpetError, match="has not come back"):
        flash_and_await_port(drive, b"image", None)

    def restart(descriptor):
        """As on macOS, where the drive goes while the file is still open."""
        (drive.folder / "INFO_UF2.TXT").unlink()
        usb.append(flashed.as_usb(*PICO, "bbbbbb"))
        raise OSError("Device not configured")

    monkeypatch.setattr(drives.os, "fsync", restart)
    assert flash_and_await_port(drive, b"image", None) == flashed.device
    assert bystander.heard == b""


@pytest.mark.parametrize("sign", ["drive", "port", None])
def test_an_error_at_the_end_of_the_copy_counts_only_if_the_board_does_not_restart(
    tmp_path, usb, terminals, monkeypatch, sign
):
    """macOS may report one while it still lists the drive."""
    board = terminals[0]
    drive = drives.drive_at(mount(tmp_path / "drive"))

    def fail(descriptor):
        raise OSError("Input/output error")

    def later(seconds):
        if sign == "drive":
            (drive.folder / "INFO_UF2.TXT").unlink(missing_ok=True)
        elif sign == "port":
            usb[:] = [board.as_usb(*PICO)]

    monkeypatch.setattr(drives.os, "fsync", fail)
    monkeypatch.setattr(locate, "time", SimpleNamespace(monotonic=time.monotonic, sleep=later))
    if sign:
        assert flash_and_await_port(drive, b"image", board.device) == board.device
    else:
        with pytest.raises(OSError, match="Input/output"):
            flash_and_await_port(drive, b"image", board.device)
