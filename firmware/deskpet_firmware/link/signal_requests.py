"""Requests about work under way. They write no flash."""

from ..brain import fields, policy, signals
from ..brain.recent_ids import checked_id
from ..pet import Pet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]


def signal(pet: Pet, request: "Json") -> "Json":
    name = checked_id(request)
    state = fields.choice(request, "state", signals.STATES + ("clear",))
    label = fields.printable(request, "label", signals.MAX_LABEL) if "label" in request else ""
    seconds = policy.SIGNAL_TTL_SECONDS
    if "ttl" in request:
        seconds = fields.integer(request, "ttl", 1, signals.MAX_TTL_SECONDS)
    if state == "clear":
        pet.signals.clear(name)
    elif pet.signals.set(name, state, label, seconds):
        pet.presenter.manners.notice()
    return {"signal": pet.signals.state()}


def focus(pet: Pet, request: "Json") -> "Json":
    pet.focus(fields.integer(request, "minutes", 0, signals.MAX_FOCUS_MINUTES))
    return {"signal": pet.signals.state()}
