"""Firmware images for tests, built once a session for each target."""

import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from littlefs import LittleFS

from deskpet.emulator.board import EmulatedBoard
from deskpet.image.blank import PLACEHOLDERS, build_blank, fill
from deskpet.image.boards import load_board
from deskpet.image.build import build_binary
from deskpet.image.modules import firmware_modules
from deskpet.image.toolchain import NoToolchain, find_tree
from deskpet.packs.locate import pack_bytes

_images = TemporaryDirectory(prefix="deskpet-images-")
_PICO_FILESYSTEM = slice(640 << 10, 2 << 20)
_GEOMETRY = {"block_size": 4096, "block_count": 352, "prog_size": 256}


def need_toolchain():
    """Skip the test without a toolchain, except in CI, which must run everything."""
    try:
        find_tree()
    except NoToolchain:
        if os.environ.get("CI"):
            raise
        pytest.skip("needs the firmware toolchain: run `make toolchain`")


@cache
def blank(target, main=None):
    need_toolchain()
    if main is None:
        return build_blank(target)
    modules = firmware_modules(target) | PLACEHOLDERS | {"main.py": main.encode()}
    return build_binary(target, modules)


@cache
def image(board="pico", pack="duck", main=None):
    """The path of a UF2. `main` is source to freeze in place of the pet's main.py."""
    spec = load_board(board)
    path = Path(_images.name, f"{spec.name}-{hash((board, pack, main)):x}.uf2")
    path.write_bytes(fill(blank(spec.target, main), spec, pack_bytes(pack)))
    return path


def booted(board="pico", pack="duck"):
    """An emulated board whose pet has drawn itself and answers requests."""
    emulated = EmulatedBoard(image(board, pack), board)
    emulated.run_until(lambda: any(emulated.screen))
    emulated.request("hello")
    return emulated


def tap(board, name):
    """The trace that a tap leaves."""
    board.press(name)
    board.run(100)
    board.release()
    board.run(600)
    return board.request("log")["traces"][-1]


def put_files(board, files):
    """Gives an emulated Pico that has not yet run a filesystem with these files."""
    disk = LittleFS(**_GEOMETRY)
    for name, content in files.items():
        if "/" in name:
            disk.makedirs(name.rpartition("/")[0], exist_ok=True)
        with disk.open(name, "wb") as file:
            file.write(content)
    board.chip.mcu.flash[_PICO_FILESYSTEM] = disk.context.buffer


def filesystem(board):
    """A copy of an emulated Pico's."""
    disk = LittleFS(**_GEOMETRY, mount=False)
    disk.context.buffer = bytearray(board.chip.mcu.flash[_PICO_FILESYSTEM])
    disk.mount()
    return disk
