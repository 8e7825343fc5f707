"""Simulators that are running. Each holds a lock named after its port, so none is ever stale."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deskpet.storage.locks import is_locked, locked
from deskpet.storage.places import home


def url_of(port: int | str) -> str:
    return f"socket://127.0.0.1:{port}"


@contextmanager
def announced(port: int) -> Iterator[None]:
    file = _folder() / f"{port}.lock"
    try:
        with locked(file):
            yield
    finally:
        file.unlink(missing_ok=True)


def running() -> list[str]:
    return [url_of(file.stem) for file in sorted(_folder().glob("*.lock")) if is_locked(file)]


def _folder() -> Path:
    return home() / "simulators"
