"""Asks a pet what it is showing and how it is, and publishes its own answers."""

import time
from collections import deque

from deskpet.care.describe import sentences
from deskpet.link import Requester
from deskpet.link.events import Trace, read_log
from deskpet.link.replies import Screen
from deskpet.link.signals import signals_in
from deskpet.packs.locate import shipped_names
from deskpet.page.feed import Feed, Parts
from deskpet.page.why import explain

_TRACES_SHOWN = 20
_STATUS_SECONDS = 5


def species_choices(pet: Requester) -> list[str]:
    """Shipped packs, and those on the pet. The base pack is for authors, so only if it is there."""
    on_board = [pack["name"] for pack in pet.request("packs")["packs"]]
    return sorted({*shipped_names()} - {"base"} | {*on_board})


class Mirror:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._traces: deque[Parts] = deque(maxlen=_TRACES_SHOWN)
        self._boot: int | None = None
        self._next_trace = 0
        self._status_due = 0.0

    def expire(self) -> None:
        """Something may have changed that leaves no trace, such as a setting."""
        self._status_due = 0

    def refresh(self, pet: Requester) -> list[Trace]:
        """Returns the traces that are new. While nothing happens, this is one request."""
        screen = pet.request("screen")
        self._feed.publish(screen={key: screen[key] for key in ("pixels", "brightness", "light")})
        traces = self._new_traces(pet, screen)
        self._traces.extendleft(map(explain, traces))
        self._feed.publish(traces=list(self._traces), signals=signals_in(screen), away="")
        if traces:
            self.expire()
        if self._feed.viewers and time.monotonic() >= self._status_due:
            self._status_due = time.monotonic() + _STATUS_SECONDS
            self._feed.publish(pet=_portrait(pet), diary=pet.request("diary")["entries"])
        return traces

    def _new_traces(self, pet: Requester, screen: Screen) -> list[Trace]:
        if screen["boot"] != self._boot:  # a restart numbers them from 0 again
            self._boot, self._next_trace = screen["boot"], 0
        if screen["traces"] == self._next_trace:
            return []
        traces = read_log(pet, self._next_trace)
        if traces:
            self._next_trace = traces[-1]["number"] + 1
        return traces


def _portrait(pet: Requester) -> Parts:
    status = pet.request("status")
    life = status["life"]
    return {
        "name": life["name"],
        "species": status["pack"],
        "choices": species_choices(pet),
        "sentences": list(sentences(status)),
        "needs": life["needs"],
        "minute": life["minute"],
        "quiet": status["settings"]["quiet"],
    }
