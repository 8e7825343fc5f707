"""Reading what people write, and writing what must not be lost."""

import os
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from pathlib import Path

from deskpet import DeskpetError


def read_text(path: Path, limit: int = 1 << 20) -> str:
    """A UTF-8 file of at most `limit` bytes, with or without a byte-order mark."""
    with path.open("rb") as file:
        data = file.read(limit + 1)  # a pipe or a device has no size to ask for
    if len(data) > limit:
        raise DeskpetError(f"{path} is larger than the limit of {limit:,} bytes.")
    try:
        return TextIOWrapper(BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise DeskpetError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from error
