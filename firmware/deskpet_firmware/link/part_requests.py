"""Requests that put the owner's own part on the board, take it off and ask after it."""

import os

from .. import files
from ..compat import const
from ..hints import Json
from ..pet import Pet
from .pack_requests import inflated

MAX_PART_BYTES = const(8192)
PART_FILE = "deskpet_part.py"


def start_part(pet: Pet, at_boot: bool) -> None:
    path = pet.board.system.folder + PART_FILE
    try:
        os.stat(path)
    except OSError:
        return
    if pet.board.system.runs_parts:
        from .own_part import OwnPart

        pet.own_part = OwnPart(pet, path)
        pet.own_part.start(at_boot)


def part(pet: Pet, request: Json) -> Json:
    own = pet.own_part
    return {"part": own and {"frames": own.frames, "fault": own.fault, "printed": own.printed}}


def part_put(pet: Pet, request: Json) -> Json:
    system = pet.board.system
    if not system.runs_parts:
        raise ValueError("a simulated pet has no pins, so a part needs a board or the emulator")
    source = inflated(pet, request, MAX_PART_BYTES)
    path = system.folder + PART_FILE
    with open(path + ".new", "wb") as draft:
        draft.write(source)
    _stop(pet)
    files.replace(path + ".new", path)
    start_part(pet, False)
    return part(pet, request)


def part_remove(pet: Pet, request: Json) -> Json:
    files.remove(pet.board.system.folder + PART_FILE)
    _stop(pet)
    return part(pet, request)


def _stop(pet: Pet) -> None:
    if pet.own_part:
        pet.own_part.stop()
        pet.own_part = None
