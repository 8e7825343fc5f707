"""Opens the zip that a pack was shared in."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from deskpet import DeskpetError

MAX_UNZIPPED_BYTES = 64 << 20
MAX_ZIPPED_FILES = 5000
_ENCRYPTED = 1  # a bit of an entry's flags


def is_zip(path: Path) -> bool:
    """By its first bytes, so that a download that was cut short still counts."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(2) == b"PK"


@contextmanager
def unzipped(path: Path) -> Iterator[Path]:
    """A scratch folder with the zip's files. `zipfile` writes no links, and nothing outside it."""
    with TemporaryDirectory(prefix="deskpet-") as folder:
        try:
            with ZipFile(path) as archive:
                _check(path, archive)
                for entry in archive.infolist():
                    entry.filename = entry.filename.replace("\\", "/")  # as PowerShell writes them
                    archive.extract(entry, folder)
        except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
            raise DeskpetError(f"{path} is a damaged zip ({error}). Fetch it again.") from error
        except OSError as error:
            raise DeskpetError(f"{path} cannot be unzipped: {error.strerror}.") from error
        yield Path(folder)


def _check(path: Path, archive: ZipFile) -> None:
    entries = archive.infolist()
    size = sum(entry.file_size for entry in entries)
    if len(entries) > MAX_ZIPPED_FILES or size > MAX_UNZIPPED_BYTES:
        fault = f"holds over {MAX_ZIPPED_FILES:,} files or {MAX_UNZIPPED_BYTES:,} bytes"
    elif any(entry.flag_bits & _ENCRYPTED for entry in entries):
        fault = "has a password"
    elif any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        fault = "uses an unusual kind of compression"
    else:
        return
    raise DeskpetError(f"{path} {fault}. Unzip it yourself, and name the pack's folder.")
