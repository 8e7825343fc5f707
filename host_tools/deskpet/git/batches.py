"""The last batch of commits. If its `save` goes unheard, it is sent again as it was.

The pet notes how far each laptop's batch has got, which it remembers long after the ids.
"""

import os

from deskpet.git import records
from deskpet.git.outbox import Event


def place(events: list[Event]) -> dict[Event, list[int]]:
    """Those of these events to send now, in order, each with its `batch` field."""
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


def _random() -> int:
    """Never a count: two copies of one laptop's files must not reuse a number."""
    return int.from_bytes(os.urandom(4)) >> 2
