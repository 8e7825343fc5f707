"""`test`."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import click

from deskpet import DeskpetError
from deskpet.commands.common import echo, port_option
from deskpet.git import reflog, results
from deskpet.git.report import lock
from deskpet.git.repository import Repository
from deskpet.link import PetAway, connect
from deskpet.link.events import send_event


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
