"""What someone without a ready image is told."""

import platform
import sys

import pytest

from deskpet import DeskpetError
from deskpet.image import blank
from deskpet.image.boards import load_board
from deskpet.image.modules import precompile
from deskpet.image.targets import TARGETS


@pytest.mark.parametrize(
    ("system", "release", "words"),
    [
        ("darwin", {}, "brew install"),
        ("win32", {}, "WSL"),
        ("linux", {"ID": "debian"}, "make toolchain"),
        ("linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "apt install"),
        ("linux", {"ID": "fedora"}, "dnf install"),
        ("linux", {"ID": "manjaro", "ID_LIKE": "arch"}, "pacman"),
        ("linux", {"ID": "nixos"}, "MicroPython v1.28.0"),
    ],
)
def test_the_cure_is_for_the_users_own_system(monkeypatch, tmp_path, system, release, words):
    board = load_board("pico")
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    with pytest.raises(DeskpetError, match=f"wheel of a deskpet release.*{words}") as raised:
        blank.pet_image(board, b"", tmp_path)
    assert ("make toolchain" in str(raised.value)) == (release.get("ID") == "debian")


def test_a_damaged_blank_is_refused(monkeypatch, tmp_path):
    board = load_board("pico")
    monkeypatch.delenv("DESKPET_MICROPYTHON", raising=False)
    monkeypatch.setattr(blank, "READY", tmp_path)
    (tmp_path / blank.file_name(board.target)).write_bytes(b"MicroPython")
    with pytest.raises(DeskpetError, match="Install deskpet again"):
        blank.pet_image(board, b"")


def test_an_error_that_mpy_cross_only_prints_is_an_error():
    long_branch = "@micropython.viper\ndef f(a: int):\n if a:\n" + "  a = a * 3 + 1\n" * 400
    with pytest.raises(DeskpetError, match="out of range"):
        precompile({"long.py": long_branch.encode()}, TARGETS["esp32-s3"])
