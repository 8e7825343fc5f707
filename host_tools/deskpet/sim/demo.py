"""Shows a pet a repository's latest commits, one after another."""

import time
from pathlib import Path

from deskpet import DeskpetError
from deskpet.git.classify import classify
from deskpet.git.repository import Commit, Repository
from deskpet.link import Requester
from deskpet.link.events import answer, send_event
from deskpet.page.feed import Feed

_COMMITS = 12
_SECONDS_EACH = 6
_SECONDS_FOR_A_BROWSER = 8
_LONGEST_SUBJECT = 200


def latest_commits(folder: Path) -> list[Commit]:
    """Oldest first."""
    repository = Repository.at(folder)
    listed = repository.git("rev-list", f"--max-count={_COMMITS}", "--ignore-missing", "HEAD", "--")
    if not listed:
        raise DeskpetError("This repository has no commits to show. Make one, or leave out --demo.")
    return [repository.commit(sha) for sha in reversed(listed.split())]


class Demo:
    def __init__(self, pet: Requester, commits: list[Commit], feed: Feed, *, page: bool) -> None:
        self._pet = pet
        self._commits = commits
        self._feed = feed
        self._shown = 0
        self._due = time.monotonic() + (_SECONDS_FOR_A_BROWSER if page else 0)

    def restart(self) -> None:
        self._shown = 0

    def step(self) -> str:
        """Show the next commit if it is time, and return what happened."""
        awaited = self._shown == 0 and self._feed.viewers
        if self._shown == len(self._commits) or not (awaited or time.monotonic() >= self._due):
            return ""
        commit = self._commits[self._shown]
        self._shown += 1
        self._due = time.monotonic() + _SECONDS_EACH
        situation, day, guessed = classify(commit, tests="none")
        trace = send_event(
            self._pet, "commit", situation=situation, day=day, guessed=guessed, apart=True
        )
        subject = commit.subject[:_LONGEST_SUBJECT]
        self._feed.publish(
            demo={
                "position": self._shown,
                "count": len(self._commits),
                "sha": commit.sha[:7],
                "subject": subject,
                "situation": trace["situation"],
            }
        )
        return f"{commit.sha[:7]} {subject}\n        {trace['situation']}: {answer(trace)}"
