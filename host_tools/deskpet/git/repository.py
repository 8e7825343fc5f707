"""Asking git about a repository and its commits."""

import os
import subprocess
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

from deskpet import DeskpetError

# `git log` obeys display settings, so each one that would change what is parsed here is pinned.
LOG = ("log", "--no-show-signature", "--no-notes", "--no-color", "--encoding=UTF-8")
_DIFF = ("diff-tree", "-r", "--root", "-M", "-z", "--numstat", "--always", "--encoding=UTF-8")


class GitFailed(DeskpetError):
    """Git said no."""


class Commit(NamedTuple):
    sha: str
    subject: str
    authored: datetime  # in the author's own time zone
    paths: list[str]
    changed_lines: int
    added_lines: int = 0
    created_files: int = 0


def git(*arguments: str | Path) -> str:
    try:
        done = subprocess.run(["git", *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError as error:
        raise DeskpetError("git is not on the PATH. Install it, or add its folder.") from error
    if done.returncode:
        raise GitFailed(done.stderr.decode(errors="replace").strip().removeprefix("fatal: "))
    return done.stdout.decode(errors="surrogateescape").removesuffix("\n")


def digest(*parts: str | Path) -> str:
    """An opaque name, as long as an event id may be."""
    return sha256(b"\0".join(map(os.fsencode, parts))).hexdigest()[:16]


class Repository(NamedTuple):
    """One worktree. Those of one repository share `common_dir`."""

    git_dir: Path
    common_dir: Path

    @classmethod
    def at(cls, folder: Path) -> Self:
        try:
            found = git("-C", folder, "rev-parse", "--git-dir")
        except GitFailed as error:
            raise GitFailed(
                f"{folder.absolute()} is not in a usable git repository. Change to one, or run "
                f"`git init`. Git says: {error}"
            ) from error
        git_dir = (folder / found).resolve()
        is_linked = (git_dir / "commondir").exists()
        return cls(git_dir, git_dir.parents[1] if is_linked else git_dir)

    def git(self, *arguments: str) -> str:
        return git("--git-dir", self.git_dir, *arguments)

    def name(self) -> str:
        """Which worktree this is, by the way from the common folder to its own."""
        return self.git_dir.relative_to(self.common_dir).as_posix()

    def main(self) -> "Repository":
        """The main worktree. Commits are read through it, since a linked one may go at any time."""
        return Repository(self.common_dir, self.common_dir)

    def worktrees(self) -> list["Repository"]:
        linked = sorted(head.parent for head in self.common_dir.glob("worktrees/*/HEAD"))
        return [Repository(git_dir, self.common_dir) for git_dir in (self.common_dir, *linked)]

    def main_folder(self) -> Path:
        """A folder from which git finds this repository."""
        return self.common_dir.parent if self.common_dir.name == ".git" else self.common_dir

    def settings(self, key: str, *options: str) -> list[str]:
        """Every value of a key in git's configuration, the one that wins last."""
        try:
            return self.main().git("config", "-z", *options, "--get-all", key).split("\0")[:-1]
        except GitFailed as error:
            if str(error):  # git says nothing of a key that is not set
                raise
            return []

    def resolve(self, revision: str) -> str:
        try:
            named = self.git("rev-parse", "--verify", "--end-of-options", revision)
            return self.git("rev-parse", "--verify", named + "^{commit}")
        except GitFailed as error:
            raise GitFailed(
                f"'{revision}' names no commit here. Commit first, or give one from `git log`."
            ) from error

    def commit(self, sha: str) -> Commit:
        """A merge is measured against its first parent: by what it brought in."""
        options = ("--summary", "--diff-merges=first-parent", "--format=%aI%x00%s")
        output = self.main().git(*_DIFF, *options, sha, "--")
        authored, subject, changes = output.split("\0", 2)
        paths, added, deleted = _numstat(changes.lstrip("\n"))
        summary = changes.rpartition("\0")[2].split("\n")
        created = sum(line.startswith(" create mode ") for line in summary)
        return Commit(sha, subject, _date(authored, sha), paths, added + deleted, added, created)


def _date(text: str, sha: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError as error:
        raise GitFailed(f"Commit {sha[:7]} has no valid date. Send another one.") from error


def _numstat(output: str) -> tuple[list[str], int, int]:
    paths = []
    all_added = all_deleted = 0
    fields = iter(output.split("\0")[:-1])
    for field in fields:
        added, deleted, path = field.split("\t", 2)
        if not path:  # a rename: the old and the new name follow
            _, path = next(fields), next(fields)
        paths.append(path)
        if added != "-":  # a binary file has no lines
            all_added += int(added)
            all_deleted += int(deleted)
    return paths, all_added, all_deleted
