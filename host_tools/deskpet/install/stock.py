"""The pet as files, on a board that runs stock MicroPython."""

import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable
from io import BytesIO

from deskpet import DeskpetError
from deskpet.image import toolchain
from deskpet.image.modules import gather, precompile, slimmed
from deskpet.image.schema import BoardSpec
from deskpet.image.targets import Target
from deskpet.install.repl import Repl
from deskpet.install.survey import BUILT_IN, PACKAGE, Survey
from deskpet_firmware.pack.reader import Pack

_MAIN = "main.py"
_PIECE_BYTES = 4096
_WINDOW_BITS = 12
_HELPERS = """
import binascii, deflate, io, os
def checksum(name):
    crc = 0
    with open(name, "rb") as file:
        while piece := file.read(512):
            crc = binascii.crc32(piece, crc)
    return crc
def put(name, mode, text):
    piece = deflate.DeflateIO(io.BytesIO(binascii.a2b_base64(text)), deflate.ZLIB).read()
    with open(name, mode) as file:
        file.write(piece)
def make(folder):
    try:
        os.mkdir(folder)
    except OSError:
        pass
"""


def check_room(target: Target) -> None:
    if not target.fits_as_files:
        raise DeskpetError(
            f"Stock MicroPython leaves the {target.title} too little memory for the pet, so it "
            f"needs a frozen image: install without --no-freeze or --uf2. {toolchain.cure()}"
        )


def pet_files(board: BoardSpec, pack: bytes) -> dict[str, bytes]:
    pack_file = PACKAGE + Pack(BytesIO(pack)).name + BUILT_IN
    modules = slimmed(gather(board, "/" + pack_file))
    return precompile(modules, board.target) | {pack_file: pack}


def in_the_way(found: Survey, files: Iterable[str]) -> list[str]:
    """Someone's files that the pet's would overwrite, or that MicroPython would load instead."""
    ours = set(files) - {_MAIN}
    sources = {name.removesuffix(".mpy") + ".py" for name in ours}
    installed_before = any(name.startswith(PACKAGE) for name in found.files)
    clashes = sources if installed_before else sources | ours
    return found.starters + [name for name in found.other_files if name in clashes]


def remove(prompt: Repl, names: Iterable[str]) -> None:
    prompt.exec(f"import os\nfor name in {sorted(names)!r}: os.remove(name)")


def copy_pet(
    prompt: Repl, present: set[str], files: dict[str, bytes], progress: Callable[[int], object]
) -> None:
    """Copies what differs. `progress` is told each number of bytes that is dealt with.

    main.py goes first and comes back last, so a copy that is cut off leaves a board that waits at
    its REPL, never one that starts with half a pet.
    """
    prompt.exec(_HELPERS)
    changed = _differing(prompt, files, present & files.keys()) | (files.keys() - present)
    stale = {name for name in present if name.startswith(PACKAGE)} - files.keys()
    if changed or stale:
        changed.add(_MAIN)
        remove(prompt, {_MAIN} & present)
        remove(prompt, stale)
    progress(sum(len(files[name]) for name in files.keys() - changed))
    folders = sorted({name.rpartition("/")[0] for name in files if "/" in name})
    prompt.exec(f"for folder in {folders!r}: make(folder)")
    # The package leads, since it is what marks the files beside it as ours.
    for name in sorted(changed, key=lambda n: (n == _MAIN, not n.startswith(PACKAGE), n)):
        _put(prompt, name, files[name], progress)


def _differing(repl: Repl, files: dict[str, bytes], names: set[str]) -> set[str]:
    checksums = repl.eval(f"[(name, checksum(name)) for name in {sorted(names)!r}]")
    return {name for name, checksum in checksums if checksum != zlib.crc32(files[name])}


def _put(repl: Repl, name: str, data: bytes, progress: Callable[[int], object]) -> None:
    """The board checks each piece against zlib's own checksum."""
    for start in range(0, len(data), _PIECE_BYTES):
        piece = data[start : start + _PIECE_BYTES]
        text = b64encode(zlib.compress(piece, 9, _WINDOW_BITS))
        repl.exec(f"put({name!r}, {'ab' if start else 'wb'!r}, {text!r})")
        progress(len(piece))
