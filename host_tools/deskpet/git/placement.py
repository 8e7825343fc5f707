"""Having git run the launcher, without touching anything that is someone else's.

A new git takes hooks from its configuration, beside any files. An older one needs a file. That is
`reference-transaction`, which sees commits, tags and pushes alike, and which hook managers and
git-lfs leave free. It is added only where there is none and `git status` would not show it.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from deskpet.git import launcher
from deskpet.git.hookfile import content
from deskpet.git.repository import GitFailed, git
from deskpet.storage.files import write_atomically

EVENT = "reference-transaction"
# A new git runs `reference-transaction` seven times a commit, which is too slow.
CONFIG_EVENTS = ("prepare-commit-msg", "post-commit", "post-merge", "post-index-change", "pre-push")

_SECTION = "hook.deskpet"
_CONFIG_HOOKS_SINCE = (2, 54)
_HEADER = b"#!/bin/sh\n# Made by `deskpet hook install`.\n"


def git_has_config_hooks() -> bool:
    version = re.findall(r"\d+", git("--version"))[:2]
    return tuple(map(int, version)) >= _CONFIG_HOOKS_SINCE


def configure(git_dir: Path | None, command: str) -> None:
    """In one repository, or with None in the user's own configuration."""
    unconfigure(git_dir)
    _config(git_dir, f"{_SECTION}.command", command)
    for event in CONFIG_EVENTS:
        _config(git_dir, "--add", f"{_SECTION}.event", event)


def unconfigure(git_dir: Path | None) -> None:
    if is_configured(git_dir):
        _config(git_dir, "--remove-section", _SECTION)


def is_configured(git_dir: Path | None) -> bool:
    with suppress(GitFailed):
        return bool(_config(git_dir, "--get-regexp", rf"^{re.escape(_SECTION)}\."))
    return False


def opt_out(git_dir: Path) -> None:
    """Leave one repository out of a hook that the user's own configuration gives to all."""
    _config(git_dir, f"{_SECTION}.enabled", "false")


def hooks_folder(worktree: Path) -> Path:
    return (worktree / git("-C", worktree, "rev-parse", "--git-path", "hooks")).resolve()


def obstacle(hooks: Path) -> str | None:
    """Why this folder is no safe place for our file, if it is not."""
    file = hooks / EVENT
    nearest = next(folder for folder in file.parents if folder.exists())
    if not nearest.is_dir():
        return f"core.hooksPath is {hooks}, which turns hooks off"
    if _is_ours(file):
        return None
    if os.path.lexists(file):
        return f"{file} belongs to something else"
    if not os.access(nearest, os.W_OK):
        return f"{nearest} is read-only"
    if _is_in_a_worktree(nearest) and not _is_ignored(nearest, file):
        return f"{hooks} is under version control"
    return None


def add_file(hooks: Path) -> bool:
    """False if the name is taken."""
    file = hooks / EVENT
    if os.path.lexists(file) and not _is_ours(file):
        return False
    hooks.mkdir(parents=True, exist_ok=True)
    write_atomically(file, _script())
    file.chmod(0o755)
    return True


def remove_file(hooks: Path) -> None:
    if _is_ours(file := hooks / EVENT):
        file.unlink()


def _is_in_a_worktree(folder: Path) -> bool:
    """A git folder is no part of one, though a submodule's or a variable's may point to one."""
    questions = ("--is-inside-work-tree", "--path-format=absolute", "--git-common-dir")
    try:
        inside, _, git_dir = git("-C", folder, "rev-parse", *questions).partition("\n")
    except GitFailed:  # it is in no repository
        return False
    return inside == "true" and not folder.is_relative_to(git_dir)


def _is_ignored(folder: Path, file: Path) -> bool:
    try:
        git("-C", folder, "check-ignore", "--quiet", "--", file.relative_to(folder))
    except GitFailed:
        return False
    return True


def _script() -> bytes:
    return _HEADER + launcher.command().encode() + b"\n"


def _is_ours(file: Path) -> bool:
    """Once someone has added to it, it is theirs."""
    return not file.is_symlink() and content(file) == _script()


def _config(git_dir: Path | None, *arguments: str) -> str:
    if git_dir is None:
        return git("config", "--global", *arguments)
    return git("--git-dir", git_dir, "config", "--local", *arguments)
