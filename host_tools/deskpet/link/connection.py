"""From a port's name, or none, to a pet that is ready for requests."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from deskpet import DeskpetError
from deskpet.link import discovery, turns
from deskpet.link.errors import PetAway
from deskpet.link.pet import Pet
from deskpet.link.wire import Wire

_DEFAULT_TIMEOUT = 5.0
_MAX_TIMEOUT = 3600
# The wait for a turn, in time-outs: enough for another command to flash the largest pack.
_PATIENCE = 12


def reply_timeout() -> float:
    """Seconds to wait for a reply."""
    setting = os.environ.get("DESKPET_TIMEOUT", "").strip()
    try:
        seconds = float(setting or _DEFAULT_TIMEOUT)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= _MAX_TIMEOUT:
        raise DeskpetError(
            f"DESKPET_TIMEOUT is {setting!r}. Give seconds, above 0 and up to {_MAX_TIMEOUT}, "
            "such as 5 or 0.5."
        )
    return seconds


def chosen_port(option: str | None) -> str | None:
    """The port that the user has named, if any."""
    return option or os.environ.get("DESKPET_PORT", "").strip() or None


@contextmanager
def connect(port: str | None = None) -> Iterator[Pet]:
    """Wait for a turn, find the pet, shake hands and tell it the time."""
    timeout = reply_timeout()
    port = chosen_port(port)

    def step_aside(seconds: float) -> Wire:
        stack.close()
        time.sleep(seconds)
        stack.enter_context(turns.take_turn(_PATIENCE * timeout))
        return stack.enter_context(closing(Wire(pet.port, timeout)))

    with ExitStack() as stack:
        stack.enter_context(turns.take_turn(_PATIENCE * timeout))
        failures = []
        for candidate in [port] if port else discovery.candidates():
            try:
                pet = stack.enter_context(_greet(candidate, timeout, step_aside))
                break
            except PetAway as failure:
                failures.append(failure)
        else:
            # Silence is what any other board gives; another cause says more about the pet.
            raise min(failures, key=lambda failure: failure.cause == "silent")
        if "://" not in pet.port:
            discovery.remember(pet.port)
        pet.sync_time()
        yield pet


@contextmanager
def _greet(port: str, timeout: float, step_aside: Callable[[float], Wire]) -> Iterator[Pet]:
    with closing(Wire(port, timeout)) as wire:
        yield Pet(wire, timeout, step_aside)
