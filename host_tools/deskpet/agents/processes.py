"""What an agent's processes tell: which one it lives in, and whether it has begun a command."""

import re
from contextlib import suppress
from pathlib import Path

import psutil

# What may stand between an agent and its hook.
_GO_BETWEEN = re.compile(r"((ba|da|z|fi|pw)?sh|cmd|powershell|python[\d.]*|deskpet)(\.exe)?", re.I)
_CLOCK_SLACK = 1  # seconds, to which Linux rounds the time of its boot


def caller() -> int | None:
    """The agent that waits for this process."""
    with suppress(psutil.Error):
        for parent in psutil.Process().parents():
            if not _GO_BETWEEN.fullmatch(parent.name()):
                return parent.pid
    return None


def client_of(pid: int, folder: str) -> int:
    """If that process is a server, the one that shows it in a terminal in this folder.

    It is the server itself when there is no such process, or more than one.
    """
    with suppress(psutil.Error):
        server = psutil.Process(pid)
        if psutil.POSIX and not server.terminal():
            namesakes = (one for one in psutil.process_iter(["name"]) if _same_name(one, server))
            clients = [one.pid for one in namesakes if _is_terminal_in(one, folder)]
            return clients[0] if len(clients) == 1 else pid
    return pid


def has_begun(pid: int, command: str, since: float) -> bool:
    """Whether the agent runs this shell command, and did not before that time."""
    wanted = _words(command)
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                if child.create_time() < since - _CLOCK_SLACK:
                    continue
                running = _words(" ".join(child.cmdline()))
                # A shell hands its own process over to its last command.
                is_the_rest = child.ppid() == pid and wanted.endswith(running)
                if wanted.strip() and running.strip() and (wanted in running or is_the_rest):
                    return True
    return False


def _same_name(listed: psutil.Process, other: psutil.Process) -> bool:
    return bool(listed.info["name"] == other.name())


def _is_terminal_in(process: psutil.Process, folder: str) -> bool:
    try:
        return bool(process.terminal()) and Path(process.cwd()) == Path(folder).resolve()
    except psutil.Error:
        return False


def _words(text: str) -> str:
    """Without quotes, which each agent changes as it wraps a command."""
    return " {} ".format(" ".join(re.findall(r"\w+", text)))
