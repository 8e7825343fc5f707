"""The one way into the outbox, for the hook, the reflog follower and `deskpet commit` alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import get_ident

from deskpet.git import outbox, records, results
from deskpet.git.classify import classify
from deskpet.git.repository import Repository, digest
from deskpet.storage.locks import locked

_held: set[tuple[int, Path]] = set()  # thread, lock file


def event_id(repository: Repository, sha: str) -> str:
    return digest(repository.common_dir, sha)


def report(repository: Repository, sha: str, *, with_tests: bool = True) -> None:
    """Queue the commit, unless it is waiting or counted already."""
    identity = event_id(repository, sha)
    with lock(repository):
        if outbox.knows(identity):
            return
        tests = results.bucket(repository, sha) if with_tests else "none"
        classified = classify(repository.commit(sha), tests)
        outbox.add(identity, classified.situation, classified.day)
        if tests != "none":
            results.use_up(repository, sha)


@contextmanager
def lock(repository: Repository) -> Iterator[None]:
    """Guards all that is stored about one repository. It is re-entrant."""
    file = records.folder("repositories") / f"{digest(repository.common_dir)}.lock"
    if (ours := (get_ident(), file)) in _held:
        yield
        return
    with locked(file):
        _held.add(ours)
        try:
            yield
        finally:
            _held.remove(ours)
