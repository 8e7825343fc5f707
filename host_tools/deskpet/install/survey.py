"""What a board runs, and whose files are on it."""

import re
from ast import literal_eval
from dataclasses import dataclass
from typing import Any

from deskpet import DeskpetError
from deskpet.image.targets import BOOTSEL, Chip
from deskpet.install import release
from deskpet.install.identity import chip_of, target_name_of
from deskpet.install.repl import Repl

PACKAGE = "deskpet_firmware/"
BUILT_IN = ".built-in"  # not .pack, which the pet would take for a flashed pack

_MPY_FORMAT = 3 << 8 | 6  # what the pinned mpy-cross writes: 6.3
_SAVES = "saves/save"
_PET_DATA = re.compile(rf"{_SAVES}[.a-z]*|problems|upload|[^/]+\.pack(\.bad)?")
# For any MicroPython, however old. A mounted card has no size, and is left out.
_SURVEY = """
import os, sys
def walk(folder):
    for entry in os.ilistdir("/" + folder):
        if entry[1] != 0x4000:
            yield folder + entry[0]
        elif len(entry) > 3:
            yield from walk(folder + entry[0] + "/")
def look_up(module, name, place):
    sys.path[:] = [place]
    try:
        return getattr(__import__(module), name)
    except Exception:
        return None
places = sys.path[:]
frozen = look_up("deskpet_board", "WIRING", ".frozen")
place = ".frozen" if frozen else ""
facts = {
    "machine": os.uname().machine,
    "python": sys.implementation.name,
    "version": tuple(sys.implementation.version)[:2],
    "mpy": getattr(sys.implementation, "_mpy", 0),
    "frozen": bool(frozen),
    "wiring": look_up("deskpet_board", "WIRING", place),
    "firmware": look_up("deskpet_firmware", "VERSION", place),
    "files": sorted(walk("")) if hasattr(os, "ilistdir") else [],
}
sys.path[:] = places
print(repr(facts))
"""


@dataclass(frozen=True)
class Survey:
    machine: str
    chip: Chip
    version: tuple[int, int]
    mpy: int
    frozen: bool
    wiring: dict[str, Any] | None  # this and `firmware` are those of an earlier install
    firmware: str | None
    files: list[str]
    starters: list[str]  # boot.py and main.py, where they start something other than a pet

    @property
    def target_name(self) -> str | None:
        return target_name_of(self.machine)

    @property
    def takes_files(self) -> bool:
        """Whether its MicroPython loads our precompiled modules, and would start them."""
        loads = self.mpy & 0x3FF == _MPY_FORMAT and "RISCV" not in self.machine
        return loads and self.version >= release.VERSION and not self.frozen

    @property
    def pack_name(self) -> str | None:
        names = (name for name in self.files if name.endswith(BUILT_IN))
        return next((name.removeprefix(PACKAGE).removesuffix(BUILT_IN) for name in names), None)

    @property
    def saves(self) -> list[str]:
        return [name for name in self.files if name.startswith(_SAVES)]

    @property
    def other_files(self) -> list[str]:
        """All but the pet's package and its data."""
        return [n for n in self.files if not n.startswith(PACKAGE) and not _PET_DATA.fullmatch(n)]


def survey(prompt: Repl) -> Survey:
    facts = literal_eval(prompt.exec(_SURVEY).decode(errors="replace").splitlines()[-1])
    if (python := facts.pop("python")) != "micropython":
        raise DeskpetError(
            f"This board runs {python}. Copy its files somewhere safe, hold {BOOTSEL} while "
            "plugging it in, and repeat the command."
        )
    if not (chip := chip_of(facts["machine"])):
        raise DeskpetError(f"This is a {facts['machine']}. A pet needs an RP2040, RP2350 or S3.")
    present = [name for name in ("boot.py", "main.py") if name in facts["files"]]
    starters = [name for name in present if _starts_another_program(prompt.read_file(name))]
    return Survey(chip=chip, starters=starters, **facts)


def _starts_another_program(source: bytes) -> bool:
    # An ESP32 writes itself a boot.py of nothing but comments.
    has_code = re.search(rb"^\s*[^#\s]", source, re.MULTILINE)
    return bool(has_code) and b"from deskpet_firmware" not in source
