"""`hook` and `commit`."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

import click

from deskpet import DeskpetError
from deskpet.commands.common import echo, echo_json, json_option, port_option
from deskpet.git import courier, hooks, outbox, results, template
from deskpet.git.classify import classify
from deskpet.git.new_work import original_of
from deskpet.git.report import event_id, report
from deskpet.git.repository import GitFailed, Repository
from deskpet.link import PetAway, connect
from deskpet.link.events import describe, send_event

_folders_argument = click.argument(
    "folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path)
)


@click.group()
def hook() -> None:
    """Let the pet see your commits.

    \b
    Example:
      deskpet hook install
    """


@hook.command("install")
@_folders_argument
@click.option("--global", "everywhere", is_flag=True, help="Also every later clone and `git init`.")
def install_hook(folders: tuple[Path, ...], everywhere: bool) -> None:
    """Add the hook to this repository, or to those in FOLDERS. Other hooks keep working.

    It looks four folders deep. It passes over hidden folders, links, node_modules, and
    repositories inside others unless they are submodules.

    \b
    Examples:
      deskpet hook install
      deskpet hook install --global ~/code
    """
    repositories = _repositories(folders, or_here=not everywhere)
    try:
        if everywhere:
            echo(f"New repositories and clones get the hook from {template.install()}.")
    finally:
        _for_each(repositories, _install)


@hook.command("remove")
@_folders_argument
@click.option(
    "--global", "everywhere", is_flag=True, help="From the template and all repositories."
)
def remove_hook(folders: tuple[Path, ...], everywhere: bool) -> None:
    """Take the hook out of this repository, or out of those in FOLDERS.

    \b
    Example:
      deskpet hook remove
    """
    repositories = _repositories(folders, or_here=not everywhere)
    if everywhere:
        named = {folder.resolve() for folder in repositories}
        repositories += [one for one in hooks.remove_everywhere() if one.resolve() not in named]
        echo("New repositories and clones do not get the hook.")
    _for_each(repositories, _remove)


def _install(folder: Path) -> str:
    return "\n".join([f"Set up {folder.absolute()}.", *hooks.install(folder)])


def _remove(folder: Path) -> str:
    outcome = "Removed the hook from" if hooks.remove(folder) else "There is no hook in"
    return f"{outcome} {folder.absolute()}."


def _for_each(repositories: list[Path], act: Callable[[Path], str]) -> None:
    """Trouble with one does not keep the rest waiting."""
    skipped = 0
    for folder in repositories:
        try:
            echo(act(folder))
        except (DeskpetError, OSError) as error:
            echo(f"Skipped {folder.absolute()}: {error}", err=True)
            skipped += 1
    if skipped:
        raise DeskpetError(f"Skipped {skipped} of {len(repositories)} repositories.")


def _repositories(folders: tuple[Path, ...], *, or_here: bool) -> list[Path]:
    tops = [found for folder in folders for found in hooks.find_repositories(folder)]
    if or_here and not folders:
        tops = [hooks.top_of(Path())]  # only a folder that was asked for is searched
    return list(dict.fromkeys(one for top in tops for one in hooks.with_submodules(top)))


@click.command()
@click.argument("rev", default="HEAD")
@click.option("--dry-run", is_flag=True, help="Print the situation; needs no pet.")
@click.option("--rehearse", is_flag=True, help="Show a reaction without counting the commit.")
@json_option
@port_option
def commit(rev: str, dry_run: bool, rehearse: bool, as_json: bool, port: str | None) -> None:
    """Send a commit to the pet. It counts once, however often it is sent.

    \b
    Examples:
      deskpet commit
      deskpet commit HEAD~3 --dry-run --json
    """
    repository = Repository.at(Path())
    sha = repository.resolve(rev)
    is_latest = rev == "HEAD" or _is_head(repository, sha)
    tests = results.bucket(repository, sha) if is_latest else "none"
    found = classify(repository.commit(sha), tests)
    situation = f"{found.situation}.first"
    outcome: Mapping[str, object]
    if dry_run:
        outcome, words = {"situation": situation}, situation + " (type guessed)" * found.guessed
    elif rehearse:
        with connect(port) as pet:
            outcome = send_event(
                pet, "commit", situation=situation, day=found.day, guessed=found.guessed
            )
        words = describe(outcome)
    else:
        outcome, words = _send(repository, sha, is_latest, port)
    if as_json:
        echo_json({**outcome, "guessed": found.guessed})
    else:
        echo(words)


def _is_head(repository: Repository, sha: str) -> bool:
    try:
        return sha == repository.resolve("HEAD")
    except GitFailed:  # this branch has no commit yet
        return False


def _send(
    repository: Repository, sha: str, is_latest: bool, port: str | None
) -> tuple[Mapping[str, object], str]:
    sha = original_of(repository, sha)
    identity = event_id(repository, sha)
    repeat = outbox.answer_to(identity) is not None
    away, began = None, time.time_ns()
    courier.making_room(lambda: report(repository, sha, with_tests=is_latest), port)
    try:
        courier.send(port, own_since=began)
    except PetAway as error:
        away = error
    if (trace := outbox.answer_to(identity)) is not None:
        return {**trace, "repeat": repeat}, describe(trace) + " [counted before]" * repeat
    if away is None:
        raise DeskpetError("The pet refused the commit. Run `deskpet doctor`.")
    return {"queued": True}, f"{away}\nThe commit is queued until the pet is back."
