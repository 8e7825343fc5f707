"""Checks of this computer, which need no pet."""

from collections.abc import Iterator
from pathlib import Path

from deskpet import DeskpetError, live
from deskpet.doctor.finding import Finding
from deskpet.git import launcher, outbox
from deskpet.git.hooks import hook_health
from deskpet.git.repository import GitFailed, Repository


def check_host(folder: Path) -> Iterator[Finding]:
    yield from _check_hook(folder)
    yield _check_outbox()
    yield _check_live_model()


def _check_hook(folder: Path) -> list[Finding]:
    try:
        installed = launcher.path(Repository.at(folder).common_dir).exists()
        problems = hook_health(folder)
    except GitFailed as error:
        return [Finding("hook", "note", f"No hook was checked. {error}")]
    except DeskpetError as error:
        return [Finding("hook", "fault", str(error))]
    # A repository that was never set up is its owner's choice.
    findings = [Finding("hook", "fault" if installed else "note", text) for text in problems]
    return findings or [Finding("hook", "ok", "This repository's commits go to the pet.")]


def _check_outbox() -> Finding:
    if not (count := len(outbox.names())):
        return Finding("waiting", "ok", "No commits are waiting.")
    return Finding(
        "waiting",
        "fault" if count >= outbox.LIMIT else "note",
        f"Commits waiting for the pet: {count:,} of at most {outbox.LIMIT:,}. The next commit "
        "takes them along, and so does `deskpet service run --once`.",
    )


def _check_live_model() -> Finding:
    health = live.health()
    if health.misconfigured:
        return Finding("live", "fault", health.summary)
    return Finding("live", "note" if health.last_reason else "ok", health.summary)
