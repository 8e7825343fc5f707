"""Finds the pack that a command's argument means."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from deskpet import DeskpetError
from deskpet.packs import MANIFEST
from deskpet.parsing.problems import Problem, did_you_mean
from deskpet.storage.places import COMPILED_PACKS, PACK_SOURCES
from deskpet_firmware.pack import layout, reader

DEFAULT_PACK = "duck"

Warn = Callable[[list[Problem]], None]


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in PACK_SOURCES.glob(f"*/{MANIFEST}"))


def source_folder(pack: str | Path) -> Path:
    """The sources meant by a shipped pack's name, a folder or the pack.toml in it."""
    path = PACK_SOURCES / pack if _is_shipped(pack) else Path(pack).expanduser()
    return path.parent if path.name == MANIFEST else path


def pack_bytes(pack: str | Path, warn: Warn = lambda _: None) -> bytes:
    """The verified bytes of a shipped pack, a source folder or a compiled file."""
    path = COMPILED_PACKS / f"{pack}.pack" if _is_shipped(pack) else source_folder(pack)
    if path.is_dir():
        from deskpet.packs.compiler import compile_pack  # slow to import, and seldom needed

        data, warnings = compile_pack(path)
        warn(warnings)
        return data
    if not path.is_file():
        raise DeskpetError(
            f"'{pack}' is no source folder, compiled file or shipped pack. "
            + did_you_mean(str(pack), shipped_names())
        )
    with path.open("rb") as file:
        data = file.read(layout.MAX_PACK_BYTES + 1)
    try:
        reader.Pack(BytesIO(data)).verify()
    except reader.PackError as error:
        cure = "Name the pack's source folder, or a file fresh from `deskpet pack build`."
        raise DeskpetError(f"{path}: {error}. {cure}") from error
    return data


def open_pack(pack: str | Path, warn: Warn = lambda _: None) -> reader.Pack:
    return reader.Pack(BytesIO(pack_bytes(pack, warn)))


def _is_shipped(pack: str | Path) -> bool:
    """An author's own ./cat comes first, but not any folder that merely has the name."""
    return str(pack) in shipped_names() and not Path(pack, MANIFEST).is_file()
