"""Reads a compiled pack in place. A frozen pack is a BytesIO over flash, a flashed one a file."""

import json
import struct
from binascii import crc32

from ..compat import const, micropython, ptr8
from . import layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedIOBase

NO_LINE = const(0xFFFF)
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_-"
_MAX_NAME = const(32)
_MAX_KEY_BYTES = const(800)


class PackError(ValueError):
    """The only thing that a damaged or hostile pack can make a reader do."""


def is_pack_name(name: object) -> bool:
    """Pack names become file names on the board."""
    if not isinstance(name, str) or not 0 < len(name) <= _MAX_NAME:
        return False
    return all(character in _NAME_CHARACTERS for character in name)


@micropython.viper
def offset_in(record: ptr8, at: int) -> int:
    """The low 24 bits of a 32-bit field: enough for any pack, and always a small integer."""
    return record[at] | record[at + 1] << 8 | record[at + 2] << 16


@micropython.viper
def _has_controls(text: ptr8, size: int) -> bool:
    """Other than the two breaks of `wrap`. In a trace, each would take six bytes."""
    while size:
        size -= 1
        if text[size] < 32 and text[size] != 10 and text[size] != 11:
            return True
    return False


class Pack:
    def __init__(self, stream: "BufferedIOBase") -> None:
        self._stream = stream
        magic, version, self.size, crc = struct.unpack(
            layout.HEADER, self._bytes_at(0, layout.HEADER_SIZE)
        )
        if magic != layout.MAGIC:
            raise PackError("this is not a compiled pack")
        if version != layout.FORMAT:
            raise PackError(f"the pack has format {version}, which needs newer firmware")
        if self.size > layout.MAX_PACK_BYTES:
            raise PackError(f"the pack is over {layout.MAX_PACK_BYTES} bytes")
        self.checksum = f"{crc:08x}"

        entries = self._bytes_at(layout.HEADER_SIZE, layout.TABLE_COUNT * layout.TABLE_ENTRY_SIZE)
        numbers = struct.unpack(f"<{layout.TABLE_COUNT * 2}I", entries)
        if max(numbers) > self.size:
            raise PackError("a table lies outside the pack")
        self._starts: list[int] = list(numbers)[0::2]
        self.counts: list[int] = list(numbers)[1::2]
        self._read_about()

    def _read_about(self) -> None:
        size = min(self.counts[layout.ABOUT], layout.MAX_ABOUT_BYTES)
        try:
            about = json.loads(self._bytes_at(self._starts[layout.ABOUT], size))
            self.name: str = about["name"]
            self.language = str(about["language"])
            self.friend = str(about["friend"])
            self.line_pitch: int = about["line_pitch"]
            valid = is_pack_name(self.name) and isinstance(self.line_pitch, int)
        except (KeyError, RuntimeError, TypeError, ValueError):
            valid = False
        if not valid or not 0 < self.line_pitch <= layout.STAGE_HEIGHT // 2:
            raise PackError("the pack's description is damaged")

    def verify(self) -> None:
        """Read the whole pack and compare it with its header."""
        self._stream.seek(layout.HEADER_SIZE)
        block = bytearray(1024)
        crc, size = 0, layout.HEADER_SIZE
        while count := self._stream.readinto(block):
            crc = crc32(memoryview(block)[:count], crc)
            size += count
        if size != self.size or f"{crc:08x}" != self.checksum:
            raise PackError("the pack's checksum is wrong")

    def close(self) -> None:
        self._stream.close()

    def record(self, table: int, index: int, into: bytearray) -> None:
        """Fill `into`, which has the size of this table's records. Does not allocate."""
        stream = self._stream
        size = len(into)
        stream.seek(self._starts[table] + index * size)
        if index >= self.counts[table] or stream.readinto(into) != size:
            raise PackError("a record is missing")

    def read(self, offset: int, into: bytearray, needed: int) -> None:
        """Fill at least the first `needed` bytes of `into`. Does not allocate."""
        self._stream.seek(offset)
        if self._stream.readinto(into) < needed:
            raise PackError("the pack is cut short")

    def line(self, number: int) -> tuple[str, int]:
        """A line as stored, and its width in pixels."""
        if number == NO_LINE:
            return "", 0
        record = bytearray(layout.LINE_SIZE)
        self.record(layout.LINES, number, record)
        text = bytearray(record[4])
        self.read(offset_in(record, 0), text, len(text))
        if _has_controls(text, len(text)):
            raise PackError("a line holds control characters")
        try:
            return text.decode(), record[5]
        except UnicodeError:
            raise PackError("a line is not UTF-8")

    def look_up(self, table: int, key: str) -> int:
        """The value of a key in PHRASES or BARRED_NAMES, or -1."""
        wanted = key.encode()
        record = bytearray(layout.KEY_SIZE)
        low, high = 0, self.counts[table]
        while low < high:
            middle = (low + high) >> 1
            self.record(table, middle, record)
            size = min(record[4] | record[5] << 8, _MAX_KEY_BYTES)
            found = self._bytes_at(offset_in(record, 0), size)
            if found == wanted:
                return record[6]
            if found < wanted:
                low = middle + 1
            else:
                high = middle
        return -1

    def _bytes_at(self, offset: int, size: int) -> bytes:
        self._stream.seek(offset)
        data: bytes = self._stream.read(size)
        if len(data) != size:
            raise PackError("the pack is cut short")
        return data
