"""One conversation's notes, shared by its hooks' processes, and the one signal that they give."""

import time
from collections.abc import Iterable
from typing import Any

from deskpet.agents.notes import Note, Standing, standing_after, worth_keeping
from deskpet.signals.message import Signal, make_signal
from deskpet.signals.source import is_alive
from deskpet.storage import versioned
from deskpet.storage.files import write_atomically
from deskpet.storage.locks import locked
from deskpet.storage.places import home
from deskpet_firmware.brain.policy import SIGNAL_TTL_SECONDS

_KEPT_SECONDS = 30 * 24 * 3600


class Conversation:
    def __init__(self, agent: str, signal_id: str) -> None:
        self.agent, self.id = agent, signal_id
        self._folder = home() / "signals" / "conversations"
        self._file = self._folder / f"{signal_id}.json"
        self._lock_file = self._folder / "lock"

    def add(
        self, new: Iterable[Note], folder: str = "", source: int | None = None
    ) -> Signal | None:
        """The signal to send. None if nothing has changed, so that a dismissal holds.

        It keeps its first `folder`, since an agent moves about, and its last known `source`.
        """
        with locked(self._lock_file):
            if not self._file.exists():
                self._forget_old_ones()
            record = self._read()
            if source and (earlier := record.get("source")) and not is_alive(earlier):
                record = {}  # it was resumed, and its questions ended with that process
            notes = worth_keeping([*_notes_in(record), *new])
            standing = standing_after(notes)
            state = standing.state()
            shown = f"{state} {_cause(standing, notes).stamp}"
            folder, source = record.get("folder") or folder, source or record.get("source")
            data = versioned.encode(notes=notes, shown=shown, folder=folder, source=source)
            write_atomically(self._file, data, sync=False)
            if shown == record.get("shown"):
                return None
            # No touch dismisses `working`, so it must not outlast an ending that went unseen.
            ttl = SIGNAL_TTL_SECONDS if state == "working" else None
            return make_signal(
                self.id, state, ttl=ttl, program=self.agent, folder=folder, source=source
            )

    def standing(self) -> Standing:
        if not self._file.exists():  # a state folder that was deleted must not come back
            return standing_after([])
        with locked(self._lock_file):
            return standing_after(_notes_in(self._read()))

    def _read(self) -> dict[str, Any]:
        return versioned.read(self._file, notes=list) or {}

    def _forget_old_ones(self) -> None:
        for file in self._folder.glob("*.json"):
            if time.time() - file.stat().st_mtime > _KEPT_SECONDS:
                file.unlink()


def _notes_in(record: dict[str, Any]) -> list[Note]:
    return [Note(tuple(stamp), *rest) for stamp, *rest in record.get("notes", [])]


def _cause(standing: Standing, notes: list[Note]) -> Note:
    """Any sign of life renews `working`."""
    if standing.questions:
        return standing.questions[-1]
    return standing.progress if standing.progress and standing.state() != "working" else notes[-1]
