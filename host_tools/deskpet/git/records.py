"""What is stored about commits, under the state folder."""

from pathlib import Path
from typing import Any

from deskpet.storage.files import write_atomically
from deskpet.storage.places import home
from deskpet.storage.versioned import Record, decode, encode


def folder(name: str) -> Path:
    path = home() / "commits" / name
    path.mkdir(parents=True, exist_ok=True)
    return path


def complaint_file() -> Path:
    """Why the last hook failed, for `doctor`: a hook has nowhere to print."""
    return home() / "hook-error.txt"


def write(path: Path, /, **fields: Any) -> None:
    write_atomically(path, encode(**fields))


def read(path: Path, /, **shape: type) -> Record | None:
    """The record, or None if there is none. A damaged one is set aside."""
    try:
        record = decode(path.read_bytes(), path, **shape)
        if record is None:
            set_aside(path)
    except FileNotFoundError:
        return None
    return record


def set_aside(path: Path) -> None:
    path.replace(folder("damaged") / f"{path.parent.name}-{path.name}")
