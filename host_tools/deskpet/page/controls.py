"""What the page may ask for. Each control takes the JSON object that the page posted."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from deskpet import live
from deskpet.care.species import switch_species
from deskpet.link import Requester
from deskpet.link.events import send_event
from deskpet.page.mirror import species_choices
from deskpet_firmware.brain import fields, kinds, situation
from deskpet_firmware.brain.vocabulary import SPOTS

Body = dict[str, Any]
Controls = dict[str, Callable[[Body], object]]
Reach = Callable[[], AbstractContextManager[Requester]]

_ACTIONS = tuple(kind for kind in kinds.NAMES if kinds.form_of(kind) == kinds.ACTION)
_LONGEST_TEXT = 2000


def controls(reach: Reach, hold: Callable[[Collection[str]], None]) -> Controls:
    """Those that a real and a simulated pet share. A bad body raises ValueError."""

    def with_pet(control: Callable[[Requester, Body], None], body: Body) -> None:
        with reach() as pet:
            control(pet, body)

    def pads(body: Body) -> None:
        hold([spot for spot in SPOTS if spot in body and fields.flag(body, spot)])

    of_the_pet = {"act": _act, "say": _say, "commit": _commit, "quiet": _quiet, "species": _species}
    return {"pads": pads} | {name: partial(with_pet, one) for name, one in of_the_pet.items()}


def _act(pet: Requester, body: Body) -> None:
    send_event(pet, fields.choice(body, "action", _ACTIONS))


def _say(pet: Requester, body: Body) -> None:
    live.say(pet, fields.text(body, "text", _LONGEST_TEXT))


def _commit(pet: Requester, body: Body) -> None:
    """All five parts make it a rehearsal, which the pet does not count."""
    parts = [fields.choice(body, name, buckets) for name, buckets in situation.DIMENSIONS]
    send_event(pet, "commit", situation=".".join(parts))


def _quiet(pet: Requester, body: Body) -> None:
    pet.request("settings", quiet=fields.flag(body, "quiet"))


def _species(pet: Requester, body: Body) -> None:
    """By name only: the page never gets to name a path."""
    switch_species(pet, fields.choice(body, "name", tuple(species_choices(pet))))
