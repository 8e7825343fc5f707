"""Checks of how work in git is noticed: the hook, the service and the following of CI."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from deskpet import DeskpetError
from deskpet.doctor.finding import Finding
from deskpet.git import ci, health, launcher, login, records, service, template
from deskpet.git.repository import GitFailed, Repository

_INSTALL_CURE = "Run `deskpet hook install`."


def check_hook(folder: Path) -> list[Finding]:
    try:
        findings = list(_hook_findings(folder))
    except GitFailed as error:
        return [Finding("hook", "note", f"No hook was checked. {error}")]
    except DeskpetError as error:
        return [Finding("hook", "fault", str(error))]
    return findings or [Finding("hook", "ok", "Git runs the hook here, and it starts deskpet.")]


def check_service() -> list[Finding]:
    if service.is_running():
        return [Finding("service", "ok", "The service is running.")]
    if not login.is_installed():
        return []
    cure = "Run `deskpet service install` again, or `deskpet service run` to see why."
    return [Finding("service", "fault", f"The service is installed but not running. {cure}")]


def check_ci(folder: Path) -> list[Finding]:
    try:
        if not ci.is_on(Repository.at(folder)):
            return []
    except DeskpetError as error:
        is_ours = ci.SETTING.lower() in str(error).lower()  # any other is the hook's to tell
        return [Finding("ci", "fault", f"{error}. Set it to true or false.")] if is_ours else []
    if shutil.which("gh") is None:
        cure = "Install it from https://cli.github.com, and run `gh auth login`."
        return [Finding("ci", "fault", f"{ci.SETTING} is on, but `gh` is not on the PATH. {cure}")]
    if ci.complaint_file().exists():
        reason = ci.complaint_file().read_text("utf-8")
        return [Finding("ci", "note", f"The last push was not followed: {reason}")]
    return [Finding("ci", "ok", "Checks are followed after a push, and `gh` is there.")]


def _hook_findings(folder: Path) -> Iterator[Finding]:
    repository = Repository.at(folder)
    if not health.is_set_up(repository):  # which is its owner's choice
        yield Finding("hook", "note", f"This repository has no deskpet hook. {_INSTALL_CURE}")
        return
    yield from (Finding("hook", "fault", fault) for fault in _faults(repository, folder))
    if launcher.is_format_1(repository.common_dir):
        untried = "This hook is of an earlier kind, which cannot be tried out."
        yield Finding("hook", "note", f"{untried} {_INSTALL_CURE}")
        return
    for gap in health.gaps(folder):
        if repository.settings("core.logAllRefUpdates")[-1:] == ["false"]:
            cure = "Set core.logAllRefUpdates to true, so that the service can see those commits."
            yield Finding("hook", "fault", f"{gap} {cure}")
        elif service.is_running():
            yield Finding("hook", "note", f"{gap} The service brings those commits.")
        else:
            yield Finding("hook", "fault", f"{gap} {health.SERVICE_CURE}")


def _faults(repository: Repository, folder: Path) -> Iterator[str]:
    """What is broken on the way from a commit here to the outbox, each with its cure."""
    if launcher.is_format_1(repository.common_dir):
        python: str | None = launcher.interpreter(repository.common_dir)
    elif (python := health.probe(folder)) is None and not health.obstacle(folder):
        yield f"Git does not run the hook here. {_INSTALL_CURE}"
    for one in dict.fromkeys([python, *map(launcher.interpreter, template.folders())]):
        if one and not _has_deskpet(one):
            hook = "The hook" if one == python else "The hook for new repositories"
            yield f"{hook} starts {one}, which is gone or has no deskpet. {_INSTALL_CURE}"
    if records.complaint_file().exists():
        reason = records.complaint_file().read_text("utf-8")
        yield f"The last hook failed: {reason or 'the disk was full. Free some space.'}"
    if any((damaged := records.folder("damaged")).iterdir()):
        yield f"Damaged files were set aside in {damaged}. Look, then delete them."


def _has_deskpet(python: str) -> bool:
    command = [python, "-E", "-P", "-c", "import deskpet.git.report"]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False
