"""Firmware images for tests, from the shipped blanks unless the firmware has been edited."""

import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from littlefs import LittleFS

from deskpet.emulator.board import EmulatedBoard
from deskpet.image.blank import PLACEHOLDERS, blank_for, is_ready
from deskpet.image.boards import load_board
from deskpet.image.build import build_binary
from deskpet.image.fill import built_in_pack, fill_image
from deskpet.image.modules import libraries, own_modules
from deskpet.image.toolchain import NoToolchain, find_tree

_images = TemporaryDirectory(prefix="deskpet-images-")


def need_toolchain():
    """Skip the test without a toolchain, except in CI, which must run everything."""
    try:
        find_tree()
    except NoToolchain:
        if os.environ.get("CI"):
            raise
        pytest.skip("needs the firmware toolchain: run `make toolchain`")


@cache
def blank(chip, main=None):
    if main or not is_ready():
        need_toolchain()
    if main is None:
        return blank_for(chip)
    modules = own_modules(chip) | libraries() | PLACEHOLDERS | {"main.py": main.encode()}
    return build_binary(chip, modules)


@cache
def image(board="pico", pack="duck", main=None):
    """The path of a UF2. `main` is source to freeze in place of the pet's main.py."""
    spec = load_board(board)
    path = Path(_images.name, f"{spec.name}-{hash((board, pack, main)):x}.uf2")
    path.write_bytes(fill_image(blank(spec.target.chip, main), spec, built_in_pack(pack, spec)))
    return path


def booted(board="pico", pack="duck"):
    """An emulated board whose pet has drawn itself and answers requests."""
    emulated = EmulatedBoard(image(board, pack), board)
    emulated.run_until(lambda: emulated.picture.getbbox())
    emulated.request("hello")
    return emulated


def tap(board, name):
    """The trace that a tap leaves."""
    board.press(name)
    board.run(100)
    board.release()
    board.run(600)
    return board.request("log")["traces"][-1]


def put_files(board, files, place=None):
    """Gives an emulated board that has not yet run a filesystem with these files."""
    place = place or board.spec.target.filesystem
    disk = _disk(place)
    for name, content in files.items():
        if "/" in name:
            disk.makedirs(name.rpartition("/")[0], exist_ok=True)
        with disk.open(name, "wb") as file:
            file.write(content)
    board.chip.mcu.flash[place.start : place.stop] = disk.context.buffer


def filesystem(board, place=None):
    """A copy of an emulated board's."""
    place = place or board.spec.target.filesystem
    disk = _disk(place, mount=False)
    disk.context.buffer = bytearray(board.chip.mcu.flash[place.start : place.stop])
    disk.mount()
    return disk


def _disk(place, mount=True):
    return LittleFS(block_size=4096, block_count=len(place) // 4096, prog_size=256, mount=mount)
