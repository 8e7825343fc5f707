"""Commits that wait for the pet, and the ledger of those that it has counted.

An event enters the ledger before it leaves the outbox, so at every instant it is in one of them.
"""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deskpet import DeskpetError
from deskpet.git import records
from deskpet.git.repository import digest
from deskpet.link.events import Trace
from deskpet.storage import versioned

LIMIT = 10_000


class Full(DeskpetError):
    """There is room again once the commits are delivered."""


class Event(NamedTuple):
    id: str
    situation: str
    day: int
    file: Path
    guessed: bool


def names() -> list[str]:
    """The files of the waiting events, oldest first."""
    return sorted(file.name for file in _files())


def has_any() -> bool:
    return any(_files())


class Intake:
    """Takes in any number of events for one listing of the folder.

    Use it under the lock of their repository, so that nobody else adds the same ones.
    """

    def __init__(self) -> None:
        self._waiting = {name.partition("-")[2].removesuffix(".json") for name in names()}

    def knows(self, event_id: str) -> bool:
        return event_id in self._waiting or answer_to(event_id) is not None

    def add(self, event_id: str, situation: str, day: int, guessed: bool = False) -> None:
        folder = records.folder("outbox")
        if len(self._waiting) >= LIMIT:
            raise Full(
                f"{LIMIT:,} commits are waiting, which is the limit. Plug the pet in, or empty "
                f"{folder}."
            )
        file = folder / f"{time.time_ns():020}-{event_id}.json"
        records.write(file, id=event_id, situation=situation, day=day, guessed=guessed)
        self._waiting.add(event_id)


def waiting(since: int = 0) -> Iterator[Event]:
    """Oldest first, from that `time_ns` on. Only for whoever holds the courier's lock."""
    for file in sorted(file for file in _files() if file.name >= f"{since:020}"):
        record = records.read(file, id=str, situation=str, day=int)
        if record and answer_to(record["id"]) is None:
            guessed = record.get("guessed") is True  # the first release did not keep it
            yield Event(record["id"], record["situation"], record["day"], file, guessed)
        else:
            file.unlink(missing_ok=True)  # left by a crash in `settle`, or set aside already


def next_batch(events: list[Event]) -> dict[Event, list[int]]:
    """Those of these events to send now, in order, each with its `batch` field.

    A batch whose `save` went unheard is sent again as it was. The pet notes how far each laptop's
    batch has got, which it remembers long after the ids.
    """
    file = records.folder("sent") / "batch.json"
    last = records.read(file, sender=int, number=int, ids=list)
    waiting = {event.id: event for event in events}
    if last is None or not any(sent in waiting for sent in last["ids"]):
        last = {"sender": last["sender"] if last else _random(), "number": _random()}
        last["ids"] = list(waiting)
        records.write(file, **last)
    return {
        waiting[sent]: [last["sender"], last["number"], position]
        for position, sent in enumerate(last["ids"])
        if sent in waiting
    }


def settle(event: Event, trace: Trace) -> None:
    """The pet has this event in flash."""
    with _ledger(event.id).open("ab") as ledger:
        # The opening newline ends any line that a crash left half written.
        ledger.write(b"\n" + versioned.encode(id=event.id, trace=trace))
        ledger.flush()
        os.fsync(ledger.fileno())
    event.file.unlink(missing_ok=True)


def answer_to(event_id: str) -> Trace | None:
    """How the pet answered this event, if it has counted it."""
    ledger = _ledger(event_id)
    for line in ledger.read_bytes().splitlines() if ledger.exists() else ():
        if event_id.encode() in line:
            record = versioned.decode(line, ledger, id=str, trace=dict)
            if record and record["id"] == event_id:
                trace: Trace = record["trace"]
                return trace
    return None


def _files() -> Iterator[Path]:
    return records.folder("outbox").glob("[0-9]*.json")


def _ledger(event_id: str) -> Path:
    """One of 256 files, so that a look-up stays quick after years."""
    return records.folder("counted") / f"{digest(event_id)[:2]}.jsonl"


def _random() -> int:
    """Never a count: two copies of one laptop's files must not reuse a number."""
    return int.from_bytes(os.urandom(4)) >> 2
