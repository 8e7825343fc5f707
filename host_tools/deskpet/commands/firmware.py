"""`deskpet firmware`: boards and their frozen images."""

from pathlib import Path

import click
from rich.console import Console

from deskpet import DeskpetError, extras
from deskpet.body.sizes import SCREENS, Sizes
from deskpet.commands.common import echo
from deskpet.commands.outputs import write_output
from deskpet.image.blank import blank_for
from deskpet.image.boards import load_board, shipped_boards
from deskpet.image.diagram import wiring_svg
from deskpet.image.fill import built_in_pack, fill_image
from deskpet.image.targets import BOOTSEL

_board_option = click.option(
    "--board", required=True, metavar="B", help="A shipped board, or your own .toml file."
)
_output_option = click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.",
)


@click.group()
def firmware() -> None:
    """List boards, draw their wiring and build their images.

    \b
    Example:
      deskpet firmware build --board pico -o pet.uf2
    """


@firmware.command()
def boards() -> None:
    """List the shipped boards.

    \b
    Example:
      deskpet firmware boards
    """
    for name in shipped_boards():
        echo(f"{name:14}{load_board(name).about}")


@firmware.command()
@_board_option
@_output_option
def wiring(board: str, output: Path) -> None:
    """Check a board file and draw its wiring, as an SVG file.

    \b
    Example:
      deskpet firmware wiring --board my-wiring.toml -o wiring.svg
    """
    if output.suffix.lower() == ".toml":
        raise DeskpetError(f"That would put a drawing in {output}. Name an .svg file after -o.")
    write_output(output, wiring_svg(load_board(board)).encode())
    echo(f"Wrote {output}.")


@firmware.command()
@_board_option
@_output_option
@click.option(
    "--micropython",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="MicroPython sources to build from, in place of the firmware that is shipped.",
)
@click.option("--pack", default="duck", show_default=True, metavar="P", help="The pack to freeze.")
def build(board: str, output: Path, micropython: Path | None, pack: str) -> None:
    """Freeze the firmware and a pack into MicroPython, as a UF2 file.

    \b
    Examples:
      deskpet firmware build --board pico -o pet.uf2
      deskpet firmware build --board my-wiring.toml --pack cat -o cat.uf2
    """
    spec = load_board(board)
    if not spec.target.chip.uf2_family:
        raise DeskpetError(
            f"The {spec.target.title} has no frozen image: it runs the pet on stock MicroPython. "
            "Use `deskpet install`."
        )
    if not output.parent.is_dir():
        raise DeskpetError(f"There is no folder {output.parent}. Create it, or change --output.")
    data = built_in_pack(pack, spec)
    with Console(stderr=True).status("Building. Edited firmware may take minutes."):
        image = fill_image(blank_for(spec.target.chip, micropython), spec, data)
    write_output(output, image)
    echo(f"Wrote {output}. Hold {BOOTSEL} while plugging the board in, and copy it over.")


@firmware.command()
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.",
)
@click.option("--screen", type=click.Choice(SCREENS), default="0.96", help="Its size in inches.")
@click.option("--wall", type=click.FloatRange(1.6, 2.4), default=Sizes.wall, help="In mm.")
@click.option(
    "--clearance",
    type=click.FloatRange(0.1, 0.5),
    default=Sizes.clearance,
    help="In mm. Raise it if the lid or a part is too tight.",
)
def shell(output: Path, screen: str, wall: float, clearance: float) -> None:
    """Write a printable shell for the reference board, as two STL files.

    \b
    Example:
      deskpet firmware shell --screen 1.3 -o shell
    """
    try:
        from deskpet.body.shell import Shell, stl
    except ImportError as error:
        raise extras.missing("body", "The shell") from error
    output.mkdir(parents=True, exist_ok=True)
    sizes = Sizes(wall=wall, clearance=clearance, screen=SCREENS[screen])
    for name, piece in Shell(sizes).printed().items():
        path = output / f"shell-{name}.stl"
        write_output(path, stl(piece))
        echo(f"Wrote {path}.")
