"""What the hook starts, in the common git folder: `wake WORKTREE WHAT [BEFORE AFTER]`.

The reflog says which commits are new. The hook's own word that HEAD has moved counts only where the
reflog cannot: it is off, it has gone with its worktree, or it has not been read before.
"""

import sys
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from deskpet.git import courier, launcher, moments, placement, reflog, template
from deskpet.git.new_work import is_new_work
from deskpet.git.records import complaint_file
from deskpet.git.report import lock, report_noticed
from deskpet.git.repository import Repository
from deskpet.storage.files import write_atomically


def main(name: str, what: str, *move: str, refs: Iterable[str] = ()) -> None:
    """A hook has nowhere to print, so a failure is kept for `doctor`."""
    worktree = Repository(Path.cwd() / name, Path.cwd())
    try:
        if what != "ended":
            before, after = move
            head_moved(worktree, None if before == "unknown" else before, after, what == "settled")
        elif not _was_removed(worktree):
            moments.announce_after_command(worktree, refs)
    except Exception as error:
        if Path("HEAD").exists():  # else it was deleted meanwhile
            complaint_file().touch()  # a full disk has room for no more
            reason = str(error) or repr(error)
            write_atomically(complaint_file(), reason.encode(errors="backslashreplace"))
    else:
        complaint_file().unlink(missing_ok=True)


def head_moved(worktree: Repository, before: str | None, sha: str, settled: bool = False) -> None:
    began = time.time_ns()
    try:
        courier.making_room(partial(_queue, worktree, before, sha))
        if settled and before != sha and not _was_removed(worktree):
            moments.announce(worktree, "settled", sha)
    finally:
        courier.dispatch(began)


def _queue(worktree: Repository, before: str | None, sha: str) -> None:
    if _was_removed(worktree):
        return
    is_new = before != sha and is_new_work(worktree, sha, before)
    # Under the hook for all repositories, a package manager's clones are not followed.
    if is_new or launcher.has_been_in(worktree.common_dir):
        reflog.register(worktree)
    reflog.follow(worktree)  # hooks race to start, so the reflog gives the order
    if is_new:
        with lock(worktree):
            report_noticed(worktree, [sha])


def _was_removed(worktree: Repository) -> bool:
    """Just now, or from all repositories before this one was heard from. Then it is tidied away."""
    if template.was_removed_after(worktree.common_dir) and not reflog.is_registered(worktree):
        from deskpet.git import hooks  # rarely needed

        hooks.remove(worktree.main_folder())
    return not (launcher.has_been_in(worktree.common_dir) or placement.is_configured(None))


if __name__ == "__main__":
    main(*sys.argv[1:], refs=(line.decode(errors="surrogateescape") for line in sys.stdin.buffer))
