"""The page's pads for a real pet: the firmware's own gesture reader, run on the host."""

import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from deskpet.link.events import send_event
from deskpet.page.controls import Reach
from deskpet_firmware.gestures import NOTHING, Gestures, meaning_of
from deskpet_firmware.hardware.board import INPUTS

_POLL_SECONDS = 0.01


class RemotePads:
    """A gesture made while the pet is away is dropped; the page already says that it is away."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._changes: SimpleQueue[int] = SimpleQueue()
        self._sender = ThreadPoolExecutor(1)  # a slow pet must not upset the next gesture's timing
        Thread(target=self._read, daemon=True).start()

    def hold(self, pads: Collection[str]) -> None:
        self._changes.put(sum(1 << INPUTS.index(pad) for pad in pads))

    def _read(self) -> None:
        gestures, held = Gestures(), 0
        while True:
            began = time.monotonic()
            with suppress(Empty):
                held = self._changes.get(timeout=_POLL_SECONDS if gestures.active else None)
            gesture = gestures.feed(held, round((time.monotonic() - began) * 1000))
            if gesture != NOTHING:
                self._sender.submit(self._send, *meaning_of(gesture))

    def _send(self, kind: str, spot: str) -> None:
        with self._reach() as pet:
            if kind == "quiet":
                pet.request("settings", quiet=not pet.request("status")["settings"]["quiet"])
            elif kind == "menu":  # it is worked by the pet's own pads, so here a hold is a touch
                send_event(pet, "touch", spot="tail")
            elif spot:
                send_event(pet, kind, spot=spot)
            else:
                send_event(pet, kind)
