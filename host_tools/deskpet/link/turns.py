"""Processes take turns at the pet, through two file locks.

Whoever is next holds the queue lock while it waits for the port lock. So a long-lived holder can
see that it is wanted, and cannot jump the queue by letting go and taking the port straight back.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from deskpet.link.errors import PetAway
from deskpet.storage.locks import Taken, is_locked, locked
from deskpet.storage.places import home

_QUEUE = "port-queue.lock"
_PROGRESS = "port-progress"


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
        (home() / _PROGRESS).unlink(missing_ok=True)  # of a process that was killed
        turn.callback((home() / _PROGRESS).unlink, missing_ok=True)
        yield


def note_progress(percent: int) -> None:
    """Tell those who wait how far the flashing in this turn has got."""
    with suppress(OSError), (home() / _PROGRESS).open("ab") as file:  # a full disk stops no flash
        file.write(bytes([percent]))


def progress() -> int | None:
    """None unless whoever has the turn is flashing a pack."""
    with suppress(FileNotFoundError, IndexError):
        return (home() / _PROGRESS).read_bytes()[-1]
    return None


def someone_is_waiting() -> bool:
    return is_locked(home() / _QUEUE)
