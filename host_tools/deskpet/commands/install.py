"""`install`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

from deskpet import DeskpetError
from deskpet.commands.common import echo, port_option, printable
from deskpet.doctor.pet_checks import check_packs, check_parts, health_once_started
from deskpet.image.boards import load_board
from deskpet.image.schema import BoardSpec
from deskpet.install.installer import Installer
from deskpet.link import connect
from deskpet.link.connection import chosen_port


@dataclass
class _Terminal:
    yes: bool

    def tell(self, text: str) -> None:
        echo(text)

    def consent(self, question: str) -> None:
        if self.yes:
            return
        try:
            agreed = click.confirm(printable(question))
        except click.Abort:
            agreed = False
        if not agreed:
            raise DeskpetError("The board keeps its program. To replace it, answer y or add --yes.")

    def choose_board(self, names: list[str]) -> BoardSpec:
        choices = "".join(f"\n  {name:14}{load_board(name).about}" for name in names)
        unknown = "Boards with this chip look alike from here, a Pico and a Pico W too."
        if self.yes or not sys.stdin.isatty():
            raise DeskpetError(f"{unknown} Give --board your own .toml file, or one of:{choices}")
        echo(unknown + choices)
        name = click.prompt("Which is it", type=click.Choice(names, False), show_choices=False)
        return load_board(name)

    @contextmanager
    def progress(self, total: int) -> Iterator[Callable[[int], object]]:
        with click.progressbar(
            length=total, file=sys.stderr, hidden=not (total and sys.stderr.isatty())
        ) as bar:
            yield bar.update


@click.command()
@click.option("--board", metavar="B", help="A shipped board, or your own .toml file.")
@click.option("--pack", metavar="P", help="The built-in pack. Default: as before, or duck.")
@port_option
@click.option(
    "--uf2",
    "--micropython",
    "micropython",
    type=click.Path(exists=True, path_type=Path),
    metavar="FILE",
    help="An image from `deskpet firmware build`; or a folder of MicroPython's sources.",
)
@click.option(
    "--drive",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the bootloader's drive is mounted, if not in a usual place.",
)
@click.option("--freeze", is_flag=True, hidden=True, expose_value=False)  # it always does
@click.option("-y", "--yes", is_flag=True, help="Replace another program without asking.")
def install(
    board: str | None,
    pack: str | None,
    port: str | None,
    micropython: Path | None,
    drive: Path | None,
    yes: bool,
) -> None:
    """Turn a plugged-in board into a pet, or upgrade a pet.

    For a new board, hold BOOTSEL (on a MacroPad, the knob) while plugging it in. A pet is backed up
    first, and keeps its save, wiring and packs. If an install is cut off, run it again.

    \b
    Examples:
      deskpet install --board pico
      deskpet install --board my-wiring.toml --pack cat
      deskpet install
    """
    if install_pet(board, pack, port, micropython, drive, yes):
        echo("Next: `deskpet status` says how it is.")
    else:
        echo("Next: `deskpet adopt` names it, and `deskpet hook install` shows it your commits.")


def install_pet(
    board: str | None,
    pack: str | None,
    port: str | None,
    micropython: Path | None = None,
    drive: Path | None = None,
    yes: bool = False,
) -> str:
    """The pet's name, which is empty until it is adopted."""
    port = Installer(
        _Terminal(yes),
        load_board(board) if board else None,
        pack,
        micropython,
        chosen_port(port),
        drive,
    ).run()
    with connect(port) as pet:
        name: str = pet.request("status")["life"]["name"]
        findings = [*check_parts(pet.hello, health_once_started(pet)), *check_packs(pet)]
        echo(f"{name or 'The pet'} is running on {port}, with firmware {pet.hello['firmware']}.")
    for finding in findings:
        if finding.level != "ok":
            echo(finding.message)
    return name
