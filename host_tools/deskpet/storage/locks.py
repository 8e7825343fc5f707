"""Locks between processes, which the system frees when their holder dies.

The hook takes several at each commit, and importing `filelock` would double its running time.
"""

import math
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


_POLL_SECONDS = 0.005


class Taken(Exception):
    """Another process or thread has the lock."""


@contextmanager
def locked(file: Path, patience: float = math.inf) -> Iterator[None]:
    """Raises Taken after `patience` seconds. It is not re-entrant."""
    file.parent.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + patience
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        while not _try(descriptor):
            if time.monotonic() >= deadline:
                raise Taken(file)
            time.sleep(_POLL_SECONDS)
        yield
    finally:
        os.close(descriptor)


def is_locked(file: Path) -> bool:
    try:
        with locked(file, 0):
            return False
    except Taken:
        return True


def _try(descriptor: int) -> bool:
    try:
        _take(descriptor)
    except (BlockingIOError, PermissionError):  # the second is Windows's word for it
        return False
    return True
