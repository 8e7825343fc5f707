"""Processes take turns at the pet, through two file locks.

Whoever is next holds the queue lock while it waits for the port lock. So a long-lived holder can
see that it is wanted, and cannot jump the queue by letting go and taking the port straight back.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from deskpet.link.errors import PetAway
from deskpet.storage.locks import Taken, is_locked, locked
from deskpet.storage.places import home

_QUEUE = "port-queue.lock"


@contextmanager
def take_turn(patience: float) -> Iterator[None]:
    with ExitStack() as turn:
        try:
            with locked(home() / _QUEUE, patience):
                turn.enter_context(locked(home() / "port.lock", patience))
        except Taken as error:
            raise PetAway(
                "Another deskpet command is using the pet. Let it finish, or stop it.", "busy"
            ) from error
        yield


def someone_is_waiting() -> bool:
    return is_locked(home() / _QUEUE)
