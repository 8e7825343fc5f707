"""Where the MicroPython tree is. Run as a module, this prepares the default one."""

import os
import shutil
import subprocess
from pathlib import Path

from platformdirs import user_cache_path

from deskpet import DeskpetError

CACHE = user_cache_path("deskpet", appauthor=False)
_PREPARED_TREE = CACHE / "micropython-1.25"
_PROGRAMS = ("arm-none-eabi-gcc", "cmake", "make")
_CURE = (
    "On Debian, run `make toolchain`. Elsewhere, install cmake and the Arm GNU toolchain, "
    "and give a MicroPython 1.25 checkout to --micropython."
)


class NoToolchain(DeskpetError):
    pass


def find_tree(given: Path | None = None) -> Path:
    """The MicroPython sources, having checked that the programs that build them are there too."""
    tree = Path(given or os.environ.get("DESKPET_MICROPYTHON") or _PREPARED_TREE).expanduser()
    if not (tree / "ports/rp2/CMakeLists.txt").is_file():
        raise NoToolchain(f"There is no MicroPython source tree in {tree}. {_CURE}")
    if not (tree / "lib/pico-sdk/pico_sdk_init.cmake").is_file():
        raise NoToolchain(f"{tree} lacks its submodules. Run `make -C ports/rp2 submodules` there.")
    for program in _PROGRAMS:
        if not shutil.which(program):
            raise NoToolchain(f"{program} is not installed. {_CURE}")
    return tree.resolve()


if __name__ == "__main__":
    script = Path(__file__).with_suffix(".sh")
    raise SystemExit(subprocess.run(["sh", script, _PREPARED_TREE]).returncode)
