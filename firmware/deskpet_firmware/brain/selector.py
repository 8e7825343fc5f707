"""Picks a phrase from a list by sequence number, never the same one twice running."""

from ..compat import micropython
from ..pack import layout
from ..pack.layout import LIST_COUNT, LIST_FIRST_LINE, LIST_GUARD
from ..pack.reader import NO_LINE, Pack
from .vocabulary import ACTIONS, MOODS, SPOTS, TABLES

_GUARD_SLOTS = (len(SPOTS) + len(ACTIONS) + 1) * len(MOODS)


class Selector:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._record = bytearray(layout.LIST_SIZE)
        self._served = bytearray(b"\xff" * _GUARD_SLOTS)
        self.index = 0

    @micropython.native
    def pick(self, entry: int, seq: int, guarded: bool) -> int:
        """The line number for an entry of the pack's lists, or NO_LINE. Does not allocate."""
        record = self._record
        if not self._pack.find(entry >> 8, entry & 0xFF, record):
            self._fall_back(entry >> 8, (entry & 0xFF) % len(MOODS))
        count = record[LIST_COUNT]
        if not count:
            self.index = 0
            return NO_LINE
        index = seq % count
        if guarded:
            served = self._served
            slot = record[LIST_GUARD] % _GUARD_SLOTS
            if index == served[slot]:
                index = (index + 1) % count
            served[slot] = index
        self.index = index
        return (record[LIST_FIRST_LINE] | record[LIST_FIRST_LINE + 1] << 8) + index

    def explain(self) -> dict[str, int | str]:
        """How the last pick came about, for its trace."""
        source = self._record[layout.LIST_SOURCE]
        table = TABLES[source] if source < len(TABLES) else "unknown"
        return {"table": table, "count": self._record[LIST_COUNT], "index": self.index}

    def _fall_back(self, table: int, mood: int) -> None:
        """The pack is older than this spot, action, intent or moment."""
        record = self._record
        if table == layout.SPOT_PHRASES:
            touch = ACTIONS.index("touch") * len(MOODS)
            self._pack.record(layout.ACTION_PHRASES, touch + mood, record)
        elif table == layout.ACTION_PHRASES:
            self._pack.record(layout.GENERIC_PHRASES, mood, record)
        else:
            record[LIST_COUNT] = 0
            record[layout.LIST_SOURCE] = TABLES.index("moment")
