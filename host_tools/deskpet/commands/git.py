"""`hook`, `commit` and `test`."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import click

from deskpet import DeskpetError
from deskpet.commands.common import echo, echo_json, json_option, port_option
from deskpet.git import deliver, hooks, outbox, reflog, results, template
from deskpet.git.classify import classify
from deskpet.git.report import event_id, lock, report
from deskpet.git.repository import Repository
from deskpet.link import PetAway, connect
from deskpet.link.events import Trace, describe, send_event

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

    \b
    Examples:
      deskpet hook install
      deskpet hook install --global ~/code
    """
    repositories = _repositories(folders, or_here=not everywhere)
    if everywhere:
        echo(f"New repositories and clones get the hook from {template.install()}.")
    failed = False
    for folder in repositories:
        try:
            notes = hooks.install(folder)
        except (DeskpetError, OSError) as error:
            echo(f"Skipped {folder.absolute()}: {error}", err=True)
            failed = True
        else:
            echo("\n".join([f"Set up {folder.absolute()}.", *notes]))
    if failed:
        raise SystemExit(1)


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
        template.remove()
        echo("New repositories and clones do not get the hook.")
        repositories += [repository.main_folder() for repository in reflog.registered()]
    for folder in repositories:
        outcome = "Removed the hook from" if hooks.remove(folder) else "There is no hook in"
        echo(f"{outcome} {folder.absolute()}.")


def _repositories(folders: tuple[Path, ...], *, or_here: bool) -> list[Path]:
    if or_here and not folders:
        Repository.at(Path())  # only a folder that was asked for is searched
        return [Path()]
    return [found for folder in folders for found in hooks.find_repositories(folder)]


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
    is_latest = rev == "HEAD" or sha == repository.resolve("HEAD")
    tests = results.bucket(repository, sha) if is_latest else "none"
    found = classify(repository.commit(sha), tests)
    situation = f"{found.situation}.first"
    outcome: Trace
    if dry_run:
        outcome, words = {"situation": situation}, situation + " (type guessed)" * found.guessed
    elif rehearse:
        with connect(port) as pet:
            outcome = send_event(pet, "commit", situation=situation, day=found.day)
        words = describe(outcome)
    else:
        outcome, words = _send(repository, sha, is_latest, port)
    if as_json:
        echo_json(outcome | {"guessed": found.guessed})
    else:
        echo(words)


def _send(repository: Repository, sha: str, is_latest: bool, port: str | None) -> tuple[Trace, str]:
    sha = reflog.original_of(repository, sha)
    identity = event_id(repository, sha)
    repeat = outbox.answer_to(identity) is not None
    away = None
    try:
        report(repository, sha, with_tests=is_latest)
    finally:  # a full outbox is cured by delivering
        try:
            with connect(port) as pet:
                deliver(pet)
        except PetAway as error:
            away = error
    if (trace := outbox.answer_to(identity)) is not None:
        return trace | {"repeat": repeat}, describe(trace) + " [counted before]" * repeat
    if away is None:
        raise DeskpetError("The pet refused the commit. Run `deskpet doctor`.")
    return {"queued": True}, f"{away}\nThe commit is queued until the pet is back."


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--result",
    type=click.Choice(["passed", "failed"], case_sensitive=False),
    help="Give the result of tests that ran elsewhere, as in an editor.",
)
@port_option
def test(command: tuple[str, ...], result: str | None, port: str | None) -> None:
    """Run tests, and remember the result for the next commit.

    It exits with their code.

    \b
    Examples:
      deskpet test -- pytest -x
      deskpet test --result passed
    """
    if bool(command) == bool(result):
        raise click.UsageError(
            "Give either a command, as in `deskpet test -- pytest`, or --result."
        )
    if result:
        _remember(result, port)
        return
    code = _run(command)
    try:
        _remember("failed" if code else "passed", port)
    except (DeskpetError, OSError) as error:
        echo(f"deskpet: {error}", err=True)
    raise SystemExit(code)


def _run(command: tuple[str, ...]) -> int:
    """The exit code as a shell gives it. A run that never ended leaves no result."""
    program = shutil.which(command[0])  # also finds npm.cmd on Windows
    if program is None:
        echo(f"Cannot run '{command[0]}'. {_why_not_found(command[0])}", err=True)
        raise SystemExit(127)
    try:
        process = subprocess.Popen([program, *command[1:]])
    except OSError as error:
        echo(f"Cannot run '{program}': {error.strerror}. Check its `#!` line.", err=True)
        raise SystemExit(126) from error
    try:
        code = process.wait()
    except KeyboardInterrupt:
        process.wait()  # it had the Ctrl-C too, and may be tidying up
        raise SystemExit(130) from None
    return 128 - code if code < 0 else code


def _why_not_found(program: str) -> str:
    if Path(program).is_file():
        return "Make it executable, and give it as a path, such as ./run-tests."
    if " " in program or "=" in program:
        return "No shell reads it: leave out the quotes, or use `deskpet test -- sh -c '...'`."
    return "Check its spelling and the PATH."


def _remember(result: str, port: str | None) -> None:
    repository = Repository.at(Path())
    with lock(repository):
        reflog.follow(repository)  # commits made before these tests must not take their result
        turned_green = results.remember(repository, result)
    if turned_green:
        with suppress(PetAway), connect(port) as pet:  # a late cheer would mean nothing
            send_event(pet, "cheer")
