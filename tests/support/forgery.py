"""Compiled packs that no compiler would make, with checksums that pass."""

import json
import struct
import zlib
from pathlib import Path

from deskpet_firmware.pack import format1, layout

SMALL_PACK = Path(__file__).parents[1] / "fixtures" / "pack-v1.pack"


def sealed(pack):
    body = bytes(pack[layout.HEADER_SIZE :])
    _, version, _, _ = struct.unpack_from(layout.HEADER, pack)
    size = layout.HEADER_SIZE + len(body)
    return struct.pack(layout.HEADER, layout.MAGIC, version, size, zlib.crc32(body)) + body


def _directory(pack):
    if struct.unpack_from(layout.HEADER, pack)[1] == 1:
        return format1.upgrade(pack[layout.HEADER_SIZE :][: format1.DIRECTORY_SIZE])
    return pack[layout.HEADER_SIZE :][: 1 + pack[layout.HEADER_SIZE] * layout.TABLE_ENTRY_SIZE]


def tables_of(pack):
    """The offset, number of records and record size of each."""
    entries = struct.iter_unpack(layout.TABLE_ENTRY, _directory(pack)[1:])
    return [(int.from_bytes(offset, "little"), count, size) for offset, count, size in entries]


def table_of(pack, table):
    """Its offset and its number of records."""
    return tables_of(pack)[table][:2]


def with_table(pack, table, records, count):
    forged = bytearray(pack + records)
    if struct.unpack_from(layout.HEADER, pack)[1] == 1:
        struct.pack_into("<II", forged, layout.HEADER_SIZE + 8 * table, len(pack), count)
    else:
        entry = len(pack).to_bytes(3, "little"), count, len(records) // max(count, 1)
        at = layout.HEADER_SIZE + 1 + table * layout.TABLE_ENTRY_SIZE
        struct.pack_into(layout.TABLE_ENTRY, forged, at, *entry)
    return sealed(forged)


def with_about(pack, **changes):
    start, size = table_of(pack, layout.ABOUT)
    about = json.dumps(json.loads(pack[start : start + size]) | changes).encode()
    return with_table(pack, layout.ABOUT, about, len(about))


def with_every_line(pack, text):
    _, count = table_of(pack, layout.LINES)
    if len(tables_of(pack)) > layout.PAIRS:
        pack = with_table(pack, layout.PAIRS, b"", 0)
    record = struct.pack(layout.LINE, len(pack), len(text), 255)
    return with_table(pack + text, layout.LINES, record * count, count)
