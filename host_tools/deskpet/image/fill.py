"""Filling a blank in with a board's wiring and a pack, which takes no compiler.

A frozen blank has two `bytes` constants as placeholders. The real data goes after its end, and each
constant's length and address are pointed there, so the pet reads it in place like any other.
"""

import json
import struct
from io import BytesIO
from zipfile import ZipFile

from deskpet import DeskpetError
from deskpet.image.blank import PACK_MARK, WIRING_MARK
from deskpet.image.schema import BoardSpec
from deskpet.image.uf2 import FLASH_BASE, to_uf2
from deskpet.packs.locate import check_screen, pack_bytes
from deskpet_firmware.pack.reader import Pack

PACKAGE = "deskpet_firmware/"
BUILT_IN = ".built-in"  # not .pack, which the pet would take for a flashed pack

_BYTES_OBJECT = struct.Struct("<II")  # how MicroPython's ends: length, address
_WORD = 4


def built_in_pack(pack: str, board: BoardSpec) -> bytes:
    """In colour if the board can show that, and has room for it."""
    data = pack_bytes(pack, colour=board.display.is_lcd and board.target.has_room_for_colours)
    check_screen(data, board.display.is_lcd)
    return data


def fill_image(blank: bytes, board: BoardSpec, pack: bytes) -> bytes:
    """The UF2 for an RP2040 or RP2350."""
    filesystem = board.target.filesystem
    about = {"target": board.target_name, "filesystem": [filesystem.start, filesystem.stop]}
    wiring = json.dumps(about | board.wiring(), ensure_ascii=False).encode(errors="replace")
    flash = bytearray(blank)
    for placeholder, data in ((WIRING_MARK, wiring), (PACK_MARK, pack)):
        address = FLASH_BASE + _find(blank, placeholder)
        constant = _find(blank, _BYTES_OBJECT.pack(len(placeholder), address))
        flash += bytes(-len(flash) % _WORD)
        _BYTES_OBJECT.pack_into(flash, constant, len(data), FLASH_BASE + len(flash))
        flash += data + b"\0"  # MicroPython ends all bytes so
    if (excess := len(flash) - filesystem.start) > 0:
        raise DeskpetError(
            f"The image is {excess:,} bytes too large for the {board.target.title}, and would "
            "overlap its filesystem. Freeze a smaller pack, then add this one with "
            "`deskpet pack flash`."
        )
    return to_uf2(board.target.chip, bytes(flash))


def fill_files(blank: bytes, board: BoardSpec, pack: bytes) -> dict[str, bytes]:
    """The files for an ESP32-S3. A module is loaded into RAM, so the pack stays a file."""
    pack_file = PACKAGE + Pack(BytesIO(pack)).name + BUILT_IN
    with ZipFile(BytesIO(blank)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return files | {
        "deskpet_board.py": f"WIRING = {board.wiring()!r}\n".encode(),
        "deskpet_pack.py": f"PACK = '/{pack_file}'\n".encode(),
        pack_file: pack,
    }


def _find(blank: bytes, wanted: bytes) -> int:
    if blank.count(wanted) != 1:
        raise DeskpetError(
            "This firmware has no place for the wiring and the pack. Install deskpet again, or "
            "give --micropython another version of MicroPython."
        )
    return blank.index(wanted)
