"""The hook for repositories that are yet to come.

A new git takes it from the user's own configuration. An older one copies it from its template
folder at each `git init` and `git clone`.
"""

from pathlib import Path

from deskpet import DeskpetError
from deskpet.git import hookfile, launcher, placement, records
from deskpet.git.repository import git
from deskpet.storage.places import home

_SETTING = "init.templateDir"


def install() -> Path:
    """Returns the folder that has the script. A template of the user's own is added to."""
    if placement.git_has_config_hooks():
        remove()
        folder = home()
        launcher.write(folder)
        placement.configure(None, launcher.command(launcher.path(folder)))
    else:
        folder = _configured() or _ours()
        if not _fill(folder):
            raise DeskpetError(
                f"Your template, {folder}, has its own {placement.EVENT} hook. Upgrade to git "
                "2.54, or run `deskpet hook install` in each new repository."
            )
        launcher.write(folder)
        if folder == _ours():
            (folder / "info").mkdir(exist_ok=True)  # tools expect this of git's own template
            (folder / "info" / "exclude").touch()
            git("config", "--global", _SETTING, folder)
    _removal().unlink(missing_ok=True)
    return folder


def refresh() -> None:
    """Have what is set up start this Python, in today's way."""
    for folder in folders():
        launcher.write(folder)
        if folder != home():
            _fill(folder)


def remove() -> None:
    _removal().touch()
    placement.unconfigure(None)
    launcher.erase(home())
    if folder := _configured():
        hookfile.clean(folder / "hooks")
        placement.remove_file(folder / "hooks")
        launcher.erase(folder)
        if folder == _ours():
            git("config", "--global", "--unset", _SETTING)


def folders() -> list[Path]:
    """Those that hold a script for repositories to come."""
    return [one for one in (home(), _configured()) if one and launcher.path(one).exists()]


def was_removed_after(git_dir: Path) -> bool:
    """Whether a repository got its script before `remove`, which may never have heard of it."""
    try:
        return launcher.path(git_dir).stat().st_mtime_ns <= _removal().stat().st_mtime_ns
    except FileNotFoundError:
        return False


def _fill(folder: Path) -> bool:
    """False if the template has such a hook of its own."""
    if not placement.add_file(folder / "hooks"):
        return False
    hookfile.clean(folder / "hooks")
    return True


def _removal() -> Path:
    return records.folder("repositories") / "template-removed"


def _configured() -> Path | None:
    value = git("config", "--global", "--includes", "--type=path", "--default=", "--get", _SETTING)
    return Path(value) if value else None


def _ours() -> Path:
    return home() / "git-template"
