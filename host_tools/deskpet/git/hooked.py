"""What the launcher starts, in the common git folder: `hooked WORKTREE WHAT DETAILS...`.

Format 1 of the launcher starts `hooked SHA` in the worktree.
"""

import sys
from pathlib import Path

from deskpet.git import courier, launcher, reflog, template
from deskpet.git.new_work import is_new_work
from deskpet.git.records import complaint_file
from deskpet.git.report import lock, report_noticed
from deskpet.git.repository import Repository


def run(folder: Path, sha: str) -> None:
    _head_moved(Repository.at(folder), sha, None)


def _head_moved(worktree: Repository, sha: str, before: str | None) -> None:
    git_dir = worktree.common_dir
    try:
        with lock(worktree):
            if not _is_wanted(worktree):
                return
            is_new = is_new_work(worktree, sha, before)
            # Under the hook for all repositories, a package manager's clones are not followed.
            if is_new or launcher.path(git_dir).exists():
                reflog.register(worktree)
            reflog.follow(worktree)  # hooks race to start, so the reflog gives the order
            if is_new:
                report_noticed(worktree, [sha])
    finally:
        courier.dispatch()  # above all when the outbox is full


def _is_wanted(worktree: Repository) -> bool:
    """False if the hook was removed, just now or from all repositories before this one was seen."""
    if not launcher.has_been_in(worktree.common_dir):
        return False
    if template.was_removed_after(worktree.common_dir) and not reflog.is_registered(worktree):
        from deskpet.git import hooks  # rarely needed

        hooks.remove(worktree.main_folder())
        return False
    return True


def _main(name: str, what: str, *details: str) -> None:
    git_dir = Path.cwd()
    worktree = Repository(git_dir / name, git_dir)
    if what in ("moved", "settled"):
        old, new = details
        _head_moved(worktree, new, None if old == "unknown" else old if old.strip("0") else "")


if __name__ == "__main__":
    try:
        if len(sys.argv) == 2:
            run(Path(), sys.argv[1])
        else:
            _main(*sys.argv[1:])
    except Exception as error:
        if Path("HEAD").exists() or Path(".git").exists():  # else it was deleted meanwhile
            complaint_file().write_text(str(error) or repr(error), "utf-8", "backslashreplace")
    else:
        complaint_file().unlink(missing_ok=True)
