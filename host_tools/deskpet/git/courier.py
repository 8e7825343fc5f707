"""Taking waiting commits to the pet, by the rules in docs/protocol.md."""

import time
from collections.abc import Callable
from contextlib import suppress

from deskpet.git import outbox, records
from deskpet.link import Pet, PetAway, PetRefused, Requester, discovery
from deskpet.link.delivery import carry
from deskpet.link.events import Trace
from deskpet.link.replies import Saved
from deskpet.storage.places import home

_NEVER = 2**63  # nanoseconds
_BETWEEN_SAVES = 32
_RESTARTS = 3
_ASK_AGAIN_SECONDS = 0.1
_PATIENCE_SECONDS = 3  # with a pet that is never still


def send(
    port: str | None = None, *, silent: bool = False, wait: bool = True, own_since: int = _NEVER
) -> None:
    """Empty the outbox. Raises PetAway, and then the commits go on waiting.

    A commit counts only once. So a pet that stands in for the owner's gets only the caller's own
    commits, which are those queued from the `time_ns` given.
    """

    def hand_to(pet: Pet) -> None:
        stands_in = discovery.is_stand_in(pet.port, simulated=pet.hello["board"] == "sim")
        deliver(pet, silent=silent, since=own_since if stands_in else 0)
        if stands_in and outbox.has_any():
            raise PetAway("The waiting commits are kept for your own pet, and this is another.")

    carry(home() / "courier.lock", port, outbox.has_any, hand_to, wait=wait)


def dispatch(own_since: int = _NEVER) -> None:
    """For a hook: they must not pile up, and have nobody to tell that the pet is away."""
    with suppress(PetAway):
        send(wait=False, own_since=own_since)


def making_room(take_in: Callable[[], object], port: str | None = None) -> None:
    """Calls `take_in`, which queues commits, until they have all had room in the outbox."""
    while True:
        try:
            take_in()
            return
        except outbox.Full as full:
            try:
                send(port)
            except PetAway as away:
                raise full from away


def deliver(pet: Requester, *, silent: bool = False, since: int = 0) -> list[Trace]:
    """Hand over what is waiting, showing only the last commit, or none."""
    traces = []
    events = list(outbox.waiting(since))
    while events:
        batch = outbox.next_batch(events[:_BETWEEN_SAVES])
        shown = None if silent else events[-1]
        events[:_BETWEEN_SAVES] = [event for event in events[:_BETWEEN_SAVES] if event not in batch]
        for event, trace in _send_and_save(pet, batch, shown).items():
            outbox.settle(event, trace)
            traces.append(trace)
        _pause(pet, 0)
    return traces


def _send_and_save(
    pet: Requester, batch: dict[outbox.Event, list[int]], shown: outbox.Event | None
) -> dict[outbox.Event, Trace]:
    for _ in range(_RESTARTS):
        replies = {}
        for event, place in list(batch.items()):
            fields = {"id": event.id, "situation": event.situation, "day": event.day}
            fields |= {"guessed": event.guessed, "silent": event != shown, "batch": place}
            try:
                replies[event] = pet.request("event", kind="commit", **fields)
            except PetRefused as refusal:
                if refusal.code != "bad_request":
                    raise
                records.set_aside(event.file)  # or it would block all that come after it
                del batch[event]
        saved = _save(pet)
        if not saved["saved"]:
            raise PetAway("The pet could not save. Run `deskpet doctor`.")
        if all(replies[event]["boot"] == saved["boot"] for event in batch):
            return {event: replies[event]["trace"] for event in batch}
    raise PetAway("The pet keeps restarting. Check its cable, and run `deskpet doctor`.")


def _save(pet: Requester) -> Saved:
    """A plain `save` would hold the port, and any signal, until the pet had finished its answer."""
    force_at = time.monotonic() + _PATIENCE_SECONDS
    while (reply := pet.request("save", force=time.monotonic() >= force_at)).get("busy"):
        _pause(pet, _ASK_AGAIN_SECONDS)
    return reply


def _pause(pet: Requester, seconds: float) -> None:
    if isinstance(pet, Pet):
        pet.pause(seconds)
    else:  # a pet in this process has no port for others to wait at
        time.sleep(seconds)
