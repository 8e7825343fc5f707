"""What the hook starts: `python -m deskpet.git.hooked SHA`."""

import sys
from pathlib import Path

from deskpet.git import courier, launcher, reflog
from deskpet.git.report import lock, report
from deskpet.git.repository import Repository
from deskpet.storage.places import home


def complaint_file() -> Path:
    """Why the last hook failed, for `doctor`: a hook has nowhere to print."""
    return home() / "hook-error.txt"


def run(folder: Path, sha: str) -> None:
    repository = Repository.at(folder)
    try:
        with lock(repository):
            if launcher.path(repository.common_dir).exists():  # unless it was removed just now
                reflog.register(repository)  # a clone from the template, or a moved repository
            # Hooks race to start, so the reflog gives the order.
            reflog.follow(repository)
            if reflog.is_new_work(repository, sha):
                report(repository, sha)
    finally:
        courier.dispatch()  # above all when the outbox is full


if __name__ == "__main__":
    try:
        run(Path(), sys.argv[1])
    except Exception as error:
        complaint_file().write_text(str(error) or repr(error), "utf-8", "backslashreplace")
    else:
        complaint_file().unlink(missing_ok=True)
