"""Format 1 has today's records, but a fixed directory, one table of lists and one of clips."""

import struct

from ..compat import const
from . import layout

DIRECTORY = "<18I"  # an offset and a count for each of nine tables
DIRECTORY_SIZE = const(72)
_RECORD_SIZES = (1, 5, 6, 12, 6, 7, 7, 5, 9)
# A table of today, the table that it was part of, its first record there, and its count.
_PARTS = (
    (layout.ACTION_PHRASES, 1, 36, 54),
    (layout.GENERIC_PHRASES, 1, 90, 9),
    (layout.INTENT_PHRASES, 1, 99, 12),
    (layout.UTTERANCES, 1, 111, 1),
    (layout.MOMENT_PHRASES, 1, 112, 40),
    (layout.SPOT_PHRASES, 1, 0, 36),
    (layout.CLIPS, 7, 45, 45),
    (layout.IDLES, 7, 0, 45),
)


def upgrade(directory: bytes) -> bytearray:
    """The directory as format 2 would have it."""
    numbers = struct.unpack(DIRECTORY, directory)
    whole = [(table, table, 0, numbers[2 * table + 1]) for table in range(len(_RECORD_SIZES))]
    upgraded = bytearray(1 + (layout.CLIPS + 1) * layout.TABLE_ENTRY_SIZE)
    upgraded[0] = layout.CLIPS + 1
    for table, old, first, count in whole + list(_PARTS):
        size = _RECORD_SIZES[old]
        offset = min(numbers[2 * old] + first * size, layout.MAX_PACK_BYTES)
        entry = offset.to_bytes(3, "little"), min(count, layout.MAX_LINES), size
        struct.pack_into(layout.TABLE_ENTRY, upgraded, 1 + table * layout.TABLE_ENTRY_SIZE, *entry)
    return upgraded
