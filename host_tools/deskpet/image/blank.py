"""A blank is a target's firmware without wiring or pack. Filling one in takes no compiler.

It freezes two `bytes` constants as placeholders. The real data goes after the end of the blank, and
each constant's length and address are pointed at it, so the pet reads it in place like any other.
"""

import json
import struct
from pathlib import Path

from deskpet import DeskpetError
from deskpet.image import toolchain
from deskpet.image.build import build_binary
from deskpet.image.modules import firmware_modules
from deskpet.image.schema import BoardSpec
from deskpet.image.targets import Target
from deskpet.image.uf2 import FLASH_BASE, to_uf2

READY = Path(__file__).with_name("ready")  # only in a wheel from `make dist`

_WIRING, _PACK = b"<the wiring goes here>", b"<the pack goes here>"
PLACEHOLDERS = {
    "deskpet_board.py": b"import json\nWIRING = json.loads(%r)\n" % _WIRING,
    "deskpet_pack.py": b"PACK = %r\n" % _PACK,
}
_BYTES_OBJECT = struct.Struct("<II")  # how MicroPython's ends: length, address
_WORD = 4


def pet_image(board: BoardSpec, pack: bytes, tree: Path | None = None) -> bytes:
    """The UF2: from the ready blank, unless there is none or MicroPython's sources are named."""
    if is_ready(board.target, tree):
        return fill((READY / file_name(board.target)).read_bytes(), board, pack)
    return fill(build_blank(board.target, tree), board, pack)


def is_ready(target: Target, tree: Path | None = None) -> bool:
    return not toolchain.named_tree(tree) and (READY / file_name(target)).is_file()


def can_make(target: Target) -> bool:
    """Whether `pet_image` has a blank, or the means to build one."""
    try:
        return bool(target.image_limit and (is_ready(target) or toolchain.find_tree()))
    except toolchain.NoToolchain:
        return False


def file_name(target: Target) -> str:
    return f"{target.micropython_board}{'-lcd' * target.drives_lcd}.bin"


def build_blank(target: Target, tree: Path | None = None) -> bytes:
    return build_binary(target, firmware_modules(target) | PLACEHOLDERS, tree)


def fill(blank: bytes, board: BoardSpec, pack: bytes) -> bytes:
    """The UF2."""
    wiring = json.dumps(board.wiring(), ensure_ascii=False).encode(errors="replace")
    flash = bytearray(blank)
    for placeholder, data in ((_WIRING, wiring), (_PACK, pack)):
        address = FLASH_BASE + _find(blank, placeholder)
        constant = _find(blank, _BYTES_OBJECT.pack(len(placeholder), address))
        flash += bytes(-len(flash) % _WORD)
        _BYTES_OBJECT.pack_into(flash, constant, len(data), FLASH_BASE + len(flash))
        flash += data + b"\0"  # MicroPython ends all bytes so
    return to_uf2(board.target, bytes(flash))


def _find(blank: bytes, wanted: bytes) -> int:
    if blank.count(wanted) != 1:
        raise DeskpetError(
            "This firmware has no place for the wiring and the pack. Install deskpet again, or "
            "give --micropython another version of MicroPython."
        )
    return blank.index(wanted)
