"""A program written against a release finds each name where it was, with the same arguments."""

import inspect
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from deskpet.aliases import MOVED

# Each line: a module, a name in it, and the names of its arguments in order.
RELEASED = [
    line.split()
    for path in sorted(Path(__file__).parents[1].glob("fixtures/names-v*.txt"))
    for line in path.read_text().splitlines()
]


def arguments_of(function):
    parameters = inspect.signature(function).parameters.values()
    return [
        one
        for one in parameters
        if one.name != "self" and one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
    ]


@pytest.mark.parametrize("module", sorted({entry[0] for entry in RELEASED}))
def test_a_released_module_has_all_its_names(module):
    for _, name, *released in (entry for entry in RELEASED if entry[0] == module):
        found = reduce(getattr, name.split("."), import_module(module))
        if released:
            arguments = arguments_of(found)
            assert [one.name for one in arguments[: len(released)]] == released, name
            assert all(one.default is not one.empty for one in arguments[len(released) :]), name


def test_the_table_holds_only_released_places():
    places = {f"{module}:{name}" for module, name, *_ in RELEASED}
    for old in MOVED:
        assert any(f"{place}:".startswith(f"deskpet.{old}") for place in places), old


def test_an_old_place_gives_the_same_object_in_a_fresh_python():
    script = (
        "from deskpet import places, DeskpetError\n"
        "import deskpet.errors, deskpet.devices.oled, deskpet.emulator.parts.oled as oled\n"
        "from deskpet.text import *\n"
        "assert deskpet.errors.DeskpetError is DeskpetError\n"
        "assert deskpet.devices.oled.Oled is oled.Oled\n"
        "assert places.BOARDS.is_dir() and normalise_message\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from deskpet.errors import Nothing  # noqa: F401
