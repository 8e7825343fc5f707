"""What to install where the command line does not say: what the board had before."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from deskpet import DeskpetError
from deskpet.image.boards import load_board, shipped_boards
from deskpet.image.schema import BoardSpec
from deskpet.image.targets import BOOTSEL, TARGETS, Chip
from deskpet.install.identity import CHIP_NAMES
from deskpet.install.survey import Survey
from deskpet.packs.locate import DEFAULT_PACK, pack_bytes, shipped_names


def boards_with(chip: Chip) -> list[str]:
    boards = [name for name in shipped_boards() if load_board(name).target.chip == chip]
    return sorted(boards, key=lambda name: name != "pico")


def board_as_found(found: Survey) -> BoardSpec | None:
    """The wiring of the pet that is there, or else the usual one for such a board."""
    if not found.target_name:
        return None
    if not found.wiring:
        return load_board(found.target_name)
    wiring: dict[str, Any] = deepcopy(found.wiring)
    with suppress(KeyError, ValidationError):
        for bus in (wiring.get("i2c", {}), wiring["display"].get("spi", {})):
            bus.pop("bus", None)  # derived from the pins
        return BoardSpec.model_validate(wiring | {"target": found.target_name})
    return None


def check_fit(board: BoardSpec, chip: Chip, target_name: str | None) -> None:
    if board.target.chip != chip:
        raise DeskpetError(
            f"{board.name} is for the {board.target.title}, and this board has an "
            f"{CHIP_NAMES[chip]}. Give --board one of {', '.join(boards_with(chip))}."
        )
    if target_name not in (None, board.target_name):
        raise DeskpetError(
            f"{board.name} is for the {board.target.title}, and this board's MicroPython is for "
            f"the {TARGETS[str(target_name)].title}. Correct --board. If MicroPython is wrong, "
            f"copy the board's files or pet, then hold {BOOTSEL} while plugging it in."
        )


def pack_as_found(name: str | None) -> bytes:
    if name and name not in shipped_names():
        raise DeskpetError(
            f"This pet's built-in pack, {name}, is your own. Give its folder or file to --pack, "
            f"or replace it with --pack {DEFAULT_PACK}."
        )
    return pack_bytes(name or DEFAULT_PACK)
