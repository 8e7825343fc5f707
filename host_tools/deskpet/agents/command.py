"""The command that an agent's settings name as our hook, and the script behind it."""

import os
import re
import shlex
import sys
from pathlib import Path, PureWindowsPath

from deskpet import DeskpetError
from deskpet.processes.background import python_command
from deskpet.signals import launcher
from deskpet.storage.files import write_atomically
from deskpet.storage.places import home

MODULE = "deskpet.agents.hook"
IS_WINDOWS = sys.platform == "win32"

_SCRIPT_NAME = "deskpet-agent-hook"
# Our part of a hook's command. Whatever stands around it is the owner's.
CALL = re.compile(
    rf"""\bsh ('(?:[^']|'"'"')*{_SCRIPT_NAME}'|\S*{_SCRIPT_NAME}"?) \w+"""
    r"( 2>/dev/null)?( \|\| true)?"
    rf"""|([A-Za-z]:)?/("[^"]*"|[^\s"])+ -E -P -m {re.escape(MODULE)} \w+"""
)
# The script's parent is the shell that reads the command, and that shell's parent is the agent.
# Python starts too late to ask.
_FIND_AGENT = (
    'read -r stat </proc/$PPID/stat; stat=${stat##*) ? }; set -- "$1" "${stat%% *}"\n'
    if sys.platform == "linux"
    else 'set -- "$1" $(ps -o ppid= -p $PPID)\n'
)


def command(name: str) -> str:
    if IS_WINDOWS:
        python, *arguments = python_command(MODULE)
        return " ".join([_windows_path(python), *arguments, name])
    # Without the script, `sh` exits with 2, which an agent would take for a refusal.
    return f"sh {shlex.quote(str(_script_file()))} {name} 2>/dev/null || true"


def idle_command() -> str:
    """It does nothing, and succeeds."""
    return "cd ." if IS_WINDOWS else "true"


def is_named_in(file: Path) -> bool:
    data = file.read_bytes() if file.is_file() else b""
    return _SCRIPT_NAME.encode() in data or MODULE.encode() in data


def write_script() -> None:
    if not IS_WINDOWS:
        write_atomically(_script_file(), _script())


def script_fault() -> str | None:
    """Why the command does not reach this deskpet."""
    if IS_WINDOWS:
        return None
    if not _script_file().exists():
        return f"start {_script_file()}, which is gone"
    return None if _script_starts(MODULE) else "start another installation of deskpet"


def is_earlier_kind() -> bool:
    """It works, but does not know its agent's process."""
    return _script_file().exists() and _script_starts("deskpet.agents.hooked")


def _script_starts(module: str) -> bool:
    return os.fsencode(shlex.join(python_command(module)) + " ") in _script_file().read_bytes()


def _script_file() -> Path:
    return home() / _SCRIPT_NAME


def _script() -> bytes:
    return os.fsencode(_FIND_AGENT + launcher.script(MODULE))


def _windows_path(path: str) -> str:
    """For cmd, PowerShell and Git Bash alike, since agents use all three.

    Bash drops backslashes, and PowerShell does not run a word that starts with a quote.
    """
    if special := re.search(r"[$`%]", path):
        raise DeskpetError(
            f"Shells would misread the {special[0]} in {path}. Install deskpet in another folder."
        )
    parts = PureWindowsPath(path).as_posix().split("/")
    return "/".join(part if re.fullmatch(r"[\w.:-]*", part) else f'"{part}"' for part in parts)
