"""The cheer for tests that turn from red to green. A late one would mean nothing."""

import sys
from contextlib import suppress

from deskpet.link import PetAway, connect
from deskpet.link.events import new_id, send_event
from deskpet.processes import background


def cheer(port: str | None) -> None:
    event_id = new_id()
    background.hand_over(lambda: _send(port, event_id), __name__, port or "", event_id)


def _send(port: str | None, event_id: str) -> None:
    with suppress(PetAway), connect(port) as pet:
        send_event(pet, "cheer", id=event_id)


if __name__ == "__main__":
    _send(*sys.argv[1:])
