"""The optional login service: what it does, and its files for systemd and launchd."""

import os
import plistlib
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from deskpet import DeskpetError
from deskpet.git import deliver, moments, outbox, poll, reflog
from deskpet.link import connect
from deskpet.storage.files import write_atomically
from deskpet.storage.locks import Taken, is_locked, locked
from deskpet.storage.places import home

POLL_SECONDS = 2
_VISIT_SECONDS = 60
_RETRY_SECONDS = 10
_SETTLING_SECONDS = 1  # for a fetch to note down the tags that it brought
_LABEL = "deskpet"
_LOCK = "service.lock"
_UNIT = """\
[Unit]
Description=Keeps the desk pet's clock right and delivers commits

[Service]
ExecStart={command}
Environment={environment}
Restart=always
RestartSec=10

[Install]
WantedBy=default.target
"""


class Rounds:
    """Call `step` every few seconds. The port is held only during a visit."""

    def __init__(self, port: str | None, clock: Callable[[], float] = time.time) -> None:
        self._port = port
        self._clock = clock  # the wall clock, so that waking from sleep makes a visit due
        self._visited = float("-inf")
        self._reached = False
        self._tags_seen = time.time() - _SETTLING_SECONDS

    def step(self) -> None:
        try:
            self._look_for_tags()
            poll()
        finally:  # a full outbox is cured by delivering
            if self._visit_is_due():
                self._visit()

    def _look_for_tags(self) -> None:
        """A new git's hook hears of a tag only when it is pushed."""
        until = time.time() - _SETTLING_SECONDS
        after = max(self._tags_seen, until - moments.STALE_SECONDS)
        self._tags_seen = until
        for repository in reflog.registered():
            with suppress(DeskpetError, OSError):  # commits matter more
                for ref, sha in islice(moments.tags_made(repository, after, until), 1):
                    moments.announce(repository, "tag", ref, sha, port=self._port)

    def _visit_is_due(self) -> bool:
        if self._reached and outbox.names():
            return True
        pause = _VISIT_SECONDS if self._reached else _RETRY_SECONDS
        return not 0 <= self._clock() - self._visited < pause

    def _visit(self) -> None:
        self._visited, self._reached = self._clock(), False
        with connect(self._port) as pet:  # connecting tells it the time
            deliver(pet)
            self._reached = True


class _Manager(NamedTuple):
    file: Path
    render: Callable[[list[str], dict[str, str]], bytes]
    start: list[list[str]]
    stop: list[str]


def install(port: str | None) -> Path:
    manager = _manager()
    command = [sys.executable, "-P", "-m", "deskpet", "service", "run"]
    command += ["--port", port] if port else []
    environment = {"PATH": os.environ.get("PATH", os.defpath)}  # to find the same git
    if os.environ.get("DESKPET_HOME"):
        environment["DESKPET_HOME"] = str(home())
    remove()
    manager.file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(manager.file, manager.render(command, environment))
    try:
        for step in manager.start:
            _run(step)
    except DeskpetError:
        manager.file.unlink()
        raise
    return manager.file


def remove() -> bool:
    """False if there was nothing to remove."""
    manager = _manager()
    if not manager.file.exists():
        return False
    with suppress(DeskpetError):  # it was not running
        _run(manager.stop)
    manager.file.unlink()
    return True


def is_installed() -> bool:
    with suppress(DeskpetError):
        return _manager().file.exists()
    return False


@contextmanager
def running() -> Iterator[None]:
    """Has `is_running` say so. A second service beside the first does no harm."""
    with ExitStack() as stack:
        with suppress(Taken):
            stack.enter_context(locked(home() / _LOCK, patience=1))
        yield


def is_running() -> bool:
    return is_locked(home() / _LOCK)


def _manager() -> _Manager:
    platform: str = sys.platform
    if platform == "linux":
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        unit, systemctl = f"{_LABEL}.service", ["systemctl", "--user"]
        start = [[*systemctl, "daemon-reload"], [*systemctl, "enable", "--now", unit]]
        stop = [*systemctl, "disable", "--now", unit]
        return _Manager(config / "systemd" / "user" / unit, _systemd_unit, start, stop)
    if platform == "darwin":
        file = Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
        agent = [f"gui/{os.getuid()}", str(file)]
        start, stop = [["launchctl", "bootstrap", *agent]], ["launchctl", "bootout", *agent]
        return _Manager(file, _launchd_plist, start, stop)
    raise DeskpetError(
        "The service needs systemd or launchd. Have this system run `deskpet service run` at login."
    )


def _systemd_unit(command: list[str], environment: dict[str, str]) -> bytes:
    program, *arguments = command  # systemd expands variables in the arguments only
    words = [program, *(argument.replace("$", "$$") for argument in arguments)]
    settings = [f"{name}={value}" for name, value in environment.items()]
    return os.fsencode(_UNIT.format(command=_quoted(words), environment=_quoted(settings)))


def _quoted(words: list[str]) -> str:
    escaped = (re.sub(r'[\\"\0-\x1f]', lambda match: f"\\x{ord(match[0]):02x}", w) for w in words)
    return " ".join(f'"{word}"' for word in escaped).replace("%", "%%")


def _launchd_plist(command: list[str], environment: dict[str, str]) -> bytes:
    return plistlib.dumps(
        {
            "Label": _LABEL,
            "ProgramArguments": command,
            "EnvironmentVariables": environment,
            "RunAtLoad": True,
            "KeepAlive": True,
        }
    )


def _run(command: list[str]) -> None:
    try:
        subprocess.run(command, check=True, capture_output=True, text=True)
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        cause = getattr(error, "stderr", "it is not installed").strip()
        raise DeskpetError(
            f"`{' '.join(command)}` failed: {cause}\n"
            "Have your session start `deskpet service run` at login instead."
        ) from error
