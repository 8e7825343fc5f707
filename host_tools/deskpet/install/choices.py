"""What to install where the command line does not say: what the board had before."""

from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any

from pydantic import ValidationError

from deskpet import DeskpetError
from deskpet.image.boards import load_board, shipped_boards
from deskpet.image.fill import built_in_pack
from deskpet.image.schema import BoardSpec
from deskpet.image.targets import Chip
from deskpet.install import archive
from deskpet.install.repl import Repl
from deskpet.install.survey import Survey, read_built_in_pack
from deskpet.packs.locate import DEFAULT_PACK, check_screen, shipped_names
from deskpet.storage.places import home
from deskpet_firmware.pack.reader import Pack, PackError

_PLAN = "in-transit.zip"


def boards_with(chip: Chip) -> list[str]:
    """The plainest comes first."""
    boards = [name for name in shipped_boards() if load_board(name).target.chip == chip]
    return sorted(boards, key=lambda name: name != "pico")


def board_as_found(found: Survey) -> BoardSpec | None:
    """The wiring of the pet that is there, or else the usual one for such a board."""
    if not found.wiring:
        return load_board(found.target_name) if found.target_name else None
    wiring: dict[str, Any] = deepcopy(found.wiring)
    wiring["target"] = found.target_name or boards_with(found.chip)[0]
    with suppress(KeyError, ValidationError):
        wiring.pop("filesystem", None)  # derived from the target, as a bus is from its pins
        for bus in (wiring.get("i2c", {}), wiring["display"].get("spi", {})):
            bus.pop("bus", None)
        return BoardSpec.model_validate(wiring)
    return None


def check_fit(board: BoardSpec, chip: Chip) -> None:
    if board.target.chip != chip:
        raise DeskpetError(
            f"{board.name} is for the {board.target.title}, and this board has an "
            f"{chip.name}. Give --board one of {', '.join(boards_with(chip))}."
        )


def pack_as_found(repl: Repl, found: Survey, name: str | None, board: BoardSpec) -> bytes:
    """Today's pack of a shipped species, or the board's very own. Only a live pet gives `name`."""
    name = name or (found.pack_file and PurePosixPath(found.pack_file).stem)
    if name and name in shipped_names():
        return built_in_pack(name, board)
    if not (data := read_built_in_pack(repl, found)):
        return built_in_pack(DEFAULT_PACK, board)
    try:
        Pack(BytesIO(data)).verify()
    except PackError as error:
        raise DeskpetError(
            f"This pet's built-in pack cannot be kept: {error}. Give its folder or file to --pack, "
            f"or replace it with --pack {DEFAULT_PACK}."
        ) from error
    return renewed(data, board)


def renewed(data: bytes, board: BoardSpec) -> bytes:
    """A shipped species as it is today, for this board. Any other pack as it is."""
    if (name := Pack(BytesIO(data)).name) in shipped_names():
        return built_in_pack(name, board)
    check_screen(data, board.display.is_lcd)
    return data


def note_plan(board: BoardSpec, pack: bytes) -> None:
    """Before a board goes into its bootloader, where it can no longer say what it was."""
    wiring = board.model_dump_json(by_alias=True, exclude_unset=True).encode()
    archive.write(home() / _PLAN, {"board": wiring, "pack": pack})


def noted_plan(chip: Chip) -> tuple[BoardSpec, bytes] | None:
    if not (plan := archive.read(home() / _PLAN)):
        return None
    board = BoardSpec.model_validate_json(plan["board"])
    return (board, plan["pack"]) if board.target.chip == chip else None


def forget_plan() -> None:
    (home() / _PLAN).unlink(missing_ok=True)
