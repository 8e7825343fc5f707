"""Taking signals to the pet.

One sender at a time carries everybody's signals, a few to each turn at the port. So however many
there are, a commit has only that one ahead of it.
"""

import sys
from contextlib import suppress

from deskpet import DeskpetError
from deskpet.link import PetAway, PetRefused, connect
from deskpet.link.connection import chosen_port
from deskpet.processes import background
from deskpet.signals.mailbox import AWAY, REFUSED, SENT, WAITING, Mailbox
from deskpet.signals.message import Signal
from deskpet.storage.locks import Taken, locked

_PER_TURN = 8
_LOOK_AGAIN_SECONDS = 0.02


def send(signal: Signal, port: str | None = None) -> None:
    """Returns once the pet has it, or has a later signal of its id on the way."""
    mailbox = Mailbox(chosen_port(port))
    mailbox.post(signal)
    _see_through(mailbox, signal)


def send_without_waiting(signal: Signal, port: str | None = None) -> None:
    """A pet that is slow costs only a moment, and one that is away is no error."""
    mailbox = Mailbox(chosen_port(port))
    mailbox.post(signal)
    with suppress(PetAway):
        background.hand_over(
            lambda: _see_through(mailbox, signal), __name__, mailbox.port or "", signal.id
        )


def _see_through(mailbox: Mailbox, signal: Signal) -> None:
    while (entry := mailbox.latest(signal.id)) and entry.signal == signal:
        if entry.outcome == SENT:
            return
        if entry.outcome != WAITING:
            raise (PetAway if entry.outcome == AWAY else DeskpetError)(entry.reason)
        with suppress(Taken), locked(mailbox.courier_lock, _LOOK_AGAIN_SECONDS):
            _take_a_turn(mailbox)


def _take_a_turn(mailbox: Mailbox) -> None:
    """What cannot be sent now is dropped: a stale signal is worse than none."""
    if not (waiting := mailbox.waiting()):
        return
    try:
        with connect(mailbox.port) as pet:
            for signal in mailbox.waiting()[:_PER_TURN]:  # again, as the turn was waited for
                try:
                    pet.request("signal", **signal.fields())
                except PetRefused as refusal:
                    mailbox.settle([signal], REFUSED, str(refusal))
                else:
                    mailbox.settle([signal], SENT)
    except DeskpetError as error:
        mailbox.settle(waiting, AWAY if isinstance(error, PetAway) else REFUSED, str(error))


if __name__ == "__main__":
    shared = Mailbox(sys.argv[1] or None)
    if left := shared.latest(sys.argv[2]):
        _see_through(shared, left.signal)
