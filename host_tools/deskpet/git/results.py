"""The last test result of each worktree."""

import time
from pathlib import Path

from deskpet.git import records
from deskpet.git.repository import Repository, digest
from deskpet.storage.versioned import Record

FRESH_MINUTES = 30


def remember(repository: Repository, result: str) -> bool:
    """Keep the result for the next commit. True if it turned the tests from red to green."""
    before = _last(repository)
    records.write(_file(repository), result=result, time=int(time.time()), used=False)
    return result == "passed" and before is not None and before["result"] == "failed"


def bucket(repository: Repository, sha: str) -> str:
    """The result that this commit took, or else one that is unused and fresh."""
    last = _last(repository)
    if last and last.get("commit") == sha:
        return str(last["result"])
    if last is None or last["used"] or not 0 <= time.time() - last["time"] <= FRESH_MINUTES * 60:
        return "none"
    return str(last["result"])


def use_up(repository: Repository, sha: str) -> None:
    """The result itself stays, so that green after a red commit still earns a cheer."""
    if last := _last(repository):
        records.write(_file(repository), **last | {"used": True, "commit": sha})


def _last(repository: Repository) -> Record | None:
    return records.read(_file(repository), result=str, time=int, used=bool)


def _file(repository: Repository) -> Path:
    return records.folder("tests") / f"{digest(repository.git_dir)}.json"
