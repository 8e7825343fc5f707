"""Whether a repository's commits reach deskpet, found out by having git run the hook."""

import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from deskpet.git import launcher, placement, records, template
from deskpet.git.records import complaint_file
from deskpet.git.repository import Repository, git

INSTALL_CURE = "Run `deskpet hook install`."
SERVICE_CURE = "Run `deskpet service install`, and the service will bring those commits."

_COMMAND_KEY = r"hook\..+\.command"


def is_set_up(repository: Repository) -> bool:
    git_dir = repository.common_dir
    follows_global = placement.is_configured(None) and not placement.is_configured(git_dir)
    return launcher.path(git_dir).exists() or follows_global


def gaps(folder: Path) -> list[str]:
    """Why some of this worktree's commits run no hook of ours, where installing is no cure."""
    found = []
    if probe(folder) is None and (reason := _obstacle(folder)):
        found.append(f"No hook can run here, because {reason}.")
    if (Repository.at(folder).main_folder() / ".jj").is_dir():
        found.append("jj runs no hooks.")
    return found


def hook_health(folder: Path) -> list[str]:
    """What is broken on the way from a commit here to the outbox, each with its cure."""
    repository = Repository.at(folder)
    if not is_set_up(repository):
        return [f"This repository has no deskpet hook. {INSTALL_CURE}"]
    problems = []
    if launcher.is_format_1(repository.common_dir):
        python: str | None = launcher.interpreter(repository.common_dir)
    elif (python := probe(folder)) is None and not _obstacle(folder):
        problems.append(f"Git does not run the hook here. {INSTALL_CURE}")
    pythons = [python, *map(launcher.interpreter, template.folders())]
    for dead in (one for one in dict.fromkeys(pythons) if one and not _has_deskpet(one)):
        hook = "The hook" if dead == python else "The hook for new repositories"
        problems.append(f"{hook} starts {dead}, which is gone or has no deskpet. {INSTALL_CURE}")
    if complaint_file().exists():
        # A full disk has room for the file's name, but not for the reason.
        reason = complaint_file().read_text("utf-8") or "the disk was full. Free some space."
        problems.append(f"The last hook failed: {reason}")
    if any((damaged := records.folder("damaged")).iterdir()):
        problems.append(f"Damaged files were set aside in {damaged}. Look, then delete them.")
    return problems


def probe(folder: Path) -> str | None:
    """The Python that the hook would start, or None if git does not run it. Nothing changes."""
    if placement.git_has_config_hooks():
        alone = [f"--config-env={key}=DESKPET_NO" for key in _other_hooks(folder)]
        no_files = ["-c", f"core.hooksPath={os.devnull}"]
        if python := _answer(folder, [*alone, *no_files, "hook", "run", "post-commit"]):
            return python
    return _answer(folder, ["update-ref", "--stdin"], b"verify refs/deskpet-probe\n")


def _answer(folder: Path, arguments: list[str], given: bytes = b"") -> str | None:
    with TemporaryDirectory() as scratch:
        answer = Path(scratch, "answer")
        variables = os.environ | {"DESKPET_PROBE": str(answer), "DESKPET_NO": "false"}
        command = ["git", "-C", str(folder), *arguments]
        subprocess.run(command, input=given, env=variables, capture_output=True)
        return os.fsdecode(answer.read_bytes()) if answer.exists() else None


def _other_hooks(folder: Path) -> list[str]:
    """The settings that would switch off the configured hooks that are not ours."""
    keys = git("-C", folder, "config", "--list", "--name-only", "-z").split("\0")
    names = [key.removesuffix(".command") for key in keys if re.fullmatch(_COMMAND_KEY, key)]
    return [f"{name}.enabled" for name in names if name != "hook.deskpet"]


def _obstacle(folder: Path) -> str | None:
    """What `hook install` cannot get past."""
    if not placement.git_has_config_hooks():
        return placement.obstacle(placement.hooks_folder(folder))
    for key in (f"hook.{name}.enabled" for name in ("deskpet", "post-commit")):
        if Repository.at(folder).settings(key, "--type=bool")[-1:] == ["false"]:
            return f"git's setting {key} is false"
    return None


def _has_deskpet(python: str) -> bool:
    command = [python, "-E", "-P", "-c", "import deskpet.git.hooked"]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False
