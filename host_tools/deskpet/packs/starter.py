"""Gives an author a small species that already works."""

import shutil
from pathlib import Path

from deskpet import DeskpetError
from deskpet.packs import MANIFEST
from deskpet.packs.schema import pack_name
from deskpet.storage.places import PACK_SOURCES

_STARTER = PACK_SOURCES / "examples" / "starter"


def name_for(folder: Path) -> str:
    """A new pack takes its name from its folder, which must be new or empty."""
    try:
        name = pack_name(folder.resolve().name.lower())
    except ValueError as error:
        raise DeskpetError(str(error)) from error
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise DeskpetError(f"{folder} already exists. Choose another name, or move it away.")
    return name


def start_pack(folder: Path) -> None:
    name = name_for(folder)
    shutil.copytree(_STARTER, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    manifest = (folder / MANIFEST).read_text(encoding="utf-8")
    (folder / MANIFEST).write_text(manifest.replace('"starter"', f'"{name}"'), encoding="utf-8")
