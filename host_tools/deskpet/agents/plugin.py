"""Our plugin for OpenCode: one file, which is all ours."""

import json
import os
from contextlib import suppress
from pathlib import Path

from deskpet import DeskpetError
from deskpet.agents import command
from deskpet.processes.background import python_command
from deskpet.storage.files import write_atomically
from deskpet.storage.places import home


def is_plugin(file: Path) -> bool:
    return file.suffix == ".js"


def install(file: Path) -> None:
    if file.exists() and not command.is_named_in(file):
        raise DeskpetError(f"{file} is not deskpet's. Give it another name first.")
    # An editor that hosts the agent lacks the variable.
    variables = {"DESKPET_HOME": str(home())} if os.environ.get("DESKPET_HOME") else {}
    settings = json.dumps({"python": python_command(command.MODULE), "home": variables})
    template = Path(__file__).with_suffix(".js").read_text("utf-8")
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, template.replace("@SETTINGS@", settings).encode())


def remove(file: Path) -> bool:
    if not command.is_named_in(file):
        return False
    file.unlink()
    with suppress(OSError):  # there are other files
        file.parent.rmdir()
        file.parent.parent.rmdir()
    return True


def is_current(file: Path) -> bool:
    return json.dumps(python_command(command.MODULE)).encode() in file.read_bytes()
