"""Requests that ask after the pet, or look after it."""

from ..brain import fields
from ..brain.dice import SMALL_INT_MAX
from ..brain.life import ARCHETYPES, NAME_LIMIT, OWNER_LIMIT
from ..compat import const
from ..pack import wrap
from ..pet import Pet
from ..save import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

_LAST_MINUTE = const(200_000_000)  # the year 2350, well inside 30 bits


def time(pet: Pet, request: "Json") -> "Json":
    minute = fields.integer(request, "minute", 1440, _LAST_MINUTE)
    pet.store.state.life.set_time(minute, fields.integer(request, "offset", -1440, 1440))
    return {}


def save(pet: Pet, request: "Json") -> "Json":
    if pet.store.unsaved:
        pet.store.save()
    return {"saved": True}


def status(pet: Pet, request: "Json") -> "Json":
    state = pet.store.state
    return {
        "pack": pet.shelf.active.name,
        "seq": state.sequence,
        "commits": state.commits.total,
        "settings": state.settings.dump(),
        "life": state.life.status(),
    }


def log(pet: Pet, request: "Json") -> "Json":
    skip = fields.integer(request, "skip", 0, SMALL_INT_MAX) if "skip" in request else 0
    return pet.events.log.page(skip)


def diary(pet: Pet, request: "Json") -> "Json":
    entries = pet.store.state.life.diary()
    for entry in entries:
        caption = pet.events.responder.moment_caption(entry["moment"], entry.pop("pick"))
        entry["line"] = wrap.unfit(caption[0])
    return {"entries": entries}


def adopt(pet: Pet, request: "Json") -> "Json":
    pet.store.state.life.adopt(
        fields.text(request, "name", NAME_LIMIT),
        fields.text(request, "owner", OWNER_LIMIT),
        fields.choice(request, "archetype", ARCHETYPES),
    )
    pet.store.save()
    return status(pet, request)


def settings(pet: Pet, request: "Json") -> "Json":
    state = pet.store.state
    before = state.settings.dump()
    state.settings = state.settings.changed_by(request)
    if state.settings.dump() != before:
        pet.store.save()
        pet.reflect()
        pet.presenter.manners.notice()
        pet.presenter.apply_manners()
    return {"settings": state.settings.dump()}


def backup(pet: Pet, request: "Json") -> "Json":
    return {"state": pet.store.state.dump()}


def restore(pet: Pet, request: "Json") -> "Json":
    pet.replace_state(State.load(fields.mapping(request, "state")))
    pet.store.save()
    return status(pet, request)
