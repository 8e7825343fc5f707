"""A pet's whole state as a readable JSON file. The firmware's own loader judges what is valid."""

import json
import shutil
import unicodedata
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

from deskpet import DeskpetError
from deskpet.link import Requester
from deskpet.storage.files import read_text, write_atomically
from deskpet.storage.places import home
from deskpet_firmware.save import State

MAX_BACKUP_BYTES = 64 * 1024


def portable_state(pet: Requester) -> dict[str, Any]:
    """A board leaves its built-in pack unnamed, but the next board may have another built in."""
    state: dict[str, Any] = pet.request("backup")["state"]
    return state | {"pack": state["pack"] or pet.request("status")["pack"]}


def write_backup(path: Path, state: dict[str, Any]) -> None:
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise DeskpetError(f"Cannot write {path}. Name an ordinary file in a folder that exists.")
    # Sorted, because the board's dicts have no order and two backups should be easy to compare.
    text = json.dumps(state, indent=2, sort_keys=True, ensure_ascii=False)
    write_atomically(path.resolve(), f"{text}\n".encode())


def read_backup(path: Path) -> dict[str, Any]:
    """The checked state in a backup, ready for a `restore` request."""
    try:
        data = json.loads(unicodedata.normalize("NFC", read_text(path, MAX_BACKUP_BYTES)))
        state: dict[str, Any] = State.load(data).dump()
    except json.JSONDecodeError as error:
        raise DeskpetError(
            f"{path}, line {error.lineno}, column {error.colno}: this is not JSON ({error.msg}). "
            "Correct it, or use a file written by `deskpet backup`."
        ) from error
    except (ValueError, RecursionError) as error:
        raise DeskpetError(
            f"{path} cannot be restored: {error}. Correct it, or use another backup."
        ) from error
    return state


def keep_pet(pet: Requester) -> Path:
    """Back up a pet that is about to be replaced or upgraded, into the tool's own folder."""
    path = _unused_name()
    write_backup(path, pet.request("backup")["state"])
    return path


def keep_unless_same_pet(path: Path, state: dict[str, Any]) -> Path | None:
    """Copy a file that is about to be overwritten: it may be all that is left of another pet."""
    if not path.is_file() or not path.stat().st_size:
        return None
    with suppress(DeskpetError):
        if read_backup(path)["life"]["seed"] == state["life"]["seed"]:
            return None
    return shutil.copyfile(path, _unused_name())


def _unused_name() -> Path:
    folder = home() / "backups"
    folder.mkdir(exist_ok=True)
    names = (folder / f"{date.today()}-{number}.json" for number in count(1))
    return next(name for name in names if not name.exists())
