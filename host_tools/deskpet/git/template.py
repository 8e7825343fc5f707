"""The hook in git's template folder, which every later `git init` and `git clone` copies."""

from pathlib import Path

from deskpet.git import hookfile, launcher
from deskpet.git.repository import git
from deskpet.storage.places import home

_SETTING = "init.templateDir"


def install() -> Path:
    """Add to the user's own template if there is one; otherwise make one."""
    folder = _configured() or _ours()
    for name in hookfile.NAMES:
        hookfile.add_call(folder / "hooks" / name)
    launcher.write(folder)
    if folder == _ours():
        (folder / "info").mkdir(exist_ok=True)  # tools expect this of git's own template
        (folder / "info" / "exclude").touch()
        git("config", "--global", _SETTING, folder)
    return folder


def remove() -> None:
    folder = _configured()
    if folder is None:
        return
    for name in hookfile.NAMES:
        hookfile.remove_call(folder / "hooks" / name)
    launcher.path(folder).unlink(missing_ok=True)
    if folder == _ours():
        git("config", "--global", "--unset", _SETTING)


def _configured() -> Path | None:
    value = git("config", "--global", "--includes", "--type=path", "--default=", "--get", _SETTING)
    return Path(value) if value else None


def _ours() -> Path:
    return home() / "git-template"
