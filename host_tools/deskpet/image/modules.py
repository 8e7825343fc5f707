"""Every Python module that goes onto a board, as {path on the board: content}."""

import re
import subprocess
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import mpy_cross  # type: ignore[import-untyped]

from deskpet import DeskpetError
from deskpet.image.schema import BoardSpec
from deskpet.image.targets import Target
from deskpet.storage import places

_SHIMS = places.FIRMWARE_MAIN.with_name("shims")
_LIBRARIES = {
    # Renamed, because stock MicroPython freezes a different module as `neopixel`.
    "adafruit_neopixel.py": ("adafruit-circuitpython-neopixel", "neopixel.py"),
    "adafruit_pixelbuf.py": ("adafruit-circuitpython-pixelbuf", "adafruit_pixelbuf.py"),
}
_ONLY_FOR_PORT = {
    "deskpet_firmware/hardware/system_rp2.py": "rp2",
    "deskpet_firmware/hardware/touch_pins.py": "esp32",
}
_ONLY_FOR_LCD = {
    "deskpet_firmware/hardware/cst816.py",
    "deskpet_firmware/hardware/glow.py",
    "deskpet_firmware/hardware/lcd.py",
    "deskpet_firmware/hardware/st7789.py",
    "deskpet_firmware/hardware/wiring_lcd.py",
    "deskpet_firmware/show/likeness.py",
}
# Machine code takes several times the room of bytecode. Viper stays, since its pointers need it.
# What only a type checker reads would be compiled too, and never run.
_SPARED_IN_RAM = re.compile(
    rb"@micropython\.native$|^TYPE_CHECKING = False\nif TYPE_CHECKING:\n(?:    .*\n|\n)+",
    re.MULTILINE,
)


def firmware_modules(target: Target) -> dict[str, bytes]:
    """All but the wiring and the pack."""
    package, port = places.FIRMWARE_PACKAGE, target.chip.port
    files = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*.py")}
    files |= {path.name: path for path in (places.FIRMWARE_MAIN, *_SHIMS.glob("*.py"))}
    for name, (project, original) in _LIBRARIES.items():
        files[name] = Path(str(distribution(project).locate_file(original)))
    names = files.keys() if target.drives_lcd else files.keys() - _ONLY_FOR_LCD
    wanted = (name for name in sorted(names) if _ONLY_FOR_PORT.get(name, port) == port)
    return {name: files[name].read_bytes() for name in wanted}


def gather(board: BoardSpec, pack: bytes | str) -> dict[str, bytes]:
    """`pack` is a compiled pack to freeze. A .mpy is loaded into RAM, so there give its path."""
    return firmware_modules(board.target) | {
        "deskpet_board.py": f"WIRING = {board.wiring()!r}\n".encode(),
        "deskpet_pack.py": f"PACK = {pack!r}\n".encode(),
    }


def slimmed(modules: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same program, for a board that loads all of it into RAM."""
    return {name: _SPARED_IN_RAM.sub(b"", source) for name, source in modules.items()}


def write(modules: Mapping[str, bytes], folder: Path) -> None:
    for name, content in modules.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def precompile(modules: Mapping[str, bytes], target: Target) -> dict[str, bytes]:
    """The same as .mpy files, but for main.py, which MicroPython starts only from source."""
    compiled = {name: source for name, source in modules.items() if name == "main.py"}
    with TemporaryDirectory() as scratch:
        write(modules, Path(scratch))
        for name in sorted(modules.keys() - compiled.keys()):
            compiler = mpy_cross.run(
                *(f"-march={target.chip.arch}", "-O3", name),  # no line numbers: 8 KB of RAM
                cwd=scratch,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            complaint, _ = compiler.communicate()
            if compiler.returncode or complaint:  # it exits with 0 after a branch out of range
                raise DeskpetError(f"{name} does not compile:\n{complaint.decode()}")
            mpy = name.removesuffix(".py") + ".mpy"
            compiled[mpy] = Path(scratch, mpy).read_bytes()
    return compiled
