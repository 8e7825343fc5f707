"""A copy of a board's files, made before any of them is touched."""

from datetime import date
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from deskpet.install.repl import Repl
from deskpet.storage.files import write_atomically
from deskpet.storage.places import home


def keep_files(prompt: Repl, names: list[str]) -> Path:
    """An archive, because a board allows file names that this machine may not."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name in names:
            archive.writestr(name, prompt.read_file(name))
    folder = home() / "backups"
    folder.mkdir(exist_ok=True)
    paths = (folder / f"{date.today()}-files-{number}.zip" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_atomically(path, content.getvalue())
    return path
