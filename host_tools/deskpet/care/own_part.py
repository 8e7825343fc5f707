"""An owner's own part: checking its file, putting it on the pet, and saying how it does."""

import ast
import time
from difflib import get_close_matches
from pathlib import Path

from deskpet import DeskpetError
from deskpet.link import Pet, PetAway
from deskpet.link.flash import packed
from deskpet.link.replies import OwnPart, PartFault
from deskpet.storage.files import read_text
from deskpet.storage.places import BOARDS
from deskpet_firmware.link.own_part import HOOKS
from deskpet_firmware.link.part_requests import MAX_PART_BYTES

EXAMPLE = BOARDS / "parts" / "wag.py"

_ALIKE = 0.87  # so that `on_anwser` is a slip, and `on_click` is not
_TRIAL_FRAMES = 10
_GLANCE_SECONDS = 0.1


def read_part(path: Path) -> str:
    """Its source. What can be found wrong here spares the part that is on the pet."""
    source = read_text(path, MAX_PART_BYTES)
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        where = f"{path}, line {error.lineno}" if error.lineno else path
        raise DeskpetError(f"{where}: {error.msg}.") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise DeskpetError(f"{path} cannot be read as Python.") from error
    if not statements:
        raise DeskpetError(f"{path} has no code. To take a part off, use `deskpet part remove`.")
    for statement in statements:
        if fault := _fault_in(statement):
            raise DeskpetError(f"{path}, line {statement.lineno}: {fault}")
    return source


def put_part(pet: Pet, source: str) -> OwnPart | None:
    """Returns how it does after its first few ticks."""
    part = pet.request("part_put", data=packed(source.encode()))["part"]
    try:
        while part and not part["fault"] and part["frames"] < _TRIAL_FRAMES:
            time.sleep(_GLANCE_SECONDS)
            part = pet.request("part")["part"]
    except PetAway as away:
        raise PetAway(
            "The pet has the part, and has stopped answering. If the part has hung, the pet is "
            "back without it in ten seconds. Then run `deskpet part show`.",
            away.cause,
        ) from away
    return part


def describe_fault(fault: PartFault) -> str:
    where = f" at line {fault['line']}" if fault["line"] else ""
    if hook := fault["hook"]:
        where += f", in {hook}" if hook in HOOKS else " while loading"
    quoted = f"\n    {fault['text']}" if fault["text"] else ""
    return (
        f"Your part was stopped{where}.{quoted}\n{fault['why'].rstrip('.: ')}.\n"
        "The pet carries on without it. Mend the file, and run `deskpet part add` again."
    )


def _fault_in(statement: ast.stmt) -> str:
    """A hook that would never run."""
    if isinstance(statement, ast.AsyncFunctionDef) and statement.name in HOOKS:
        return "A hook is a plain function. Remove `async`."
    if isinstance(statement, ast.FunctionDef) and statement.name not in HOOKS:
        name = statement.name
        if meant := get_close_matches(name.lower(), HOOKS, 1, _ALIKE):
            return f"'{name}' is no hook. Did you mean '{meant[0]}'? If not, rename it."
    return ""
