"""The process that a signal speaks for."""

import os
from pathlib import Path
from typing import NamedTuple

_SAME_START_SECONDS = 1


class Source(NamedTuple):
    pid: int
    started: float | None  # which tells it from a later process of that number
    namespace: str

    def lives(self) -> bool | None:
        """None across the wall of a sandbox, where the number means another process."""
        if self.namespace != _namespace():
            return None
        started = _started(self.pid)
        if started is None or self.started is None:
            return False
        return abs(started - self.started) <= _SAME_START_SECONDS


def source_of(pid: int) -> Source:
    return Source(pid, _started(pid), _namespace())


def is_alive(pid: int) -> bool:
    return _started(pid) is not None


def caller() -> str:
    """The program that started this one, if that can be known."""
    import psutil  # slow to import, and most signals do without

    try:
        return psutil.Process(os.getppid()).name()
    except psutil.Error:
        return ""


def _started(pid: int) -> float | None:
    import psutil

    try:
        process = psutil.Process(pid)
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        # Linux counts from its boot, the date of which moves whenever the clock is set.
        return process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)
    except psutil.Error:
        return None


def _namespace() -> str:
    try:
        return str(Path("/proc/self/ns/pid").readlink())
    except OSError:
        return ""
