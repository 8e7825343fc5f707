"""The glyphs of a pack."""

from ..compat import const
from ..screen import WIDTH
from . import layout
from .reader import Pack, offset_in

_FIRST_ASCII = const(32)
_ASCII_COUNT = const(95)


class Font:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._record = bytearray(layout.GLYPH_SIZE)
        self.columns = bytearray(2 * layout.MAX_GLYPH_WIDTH)

    def can_draw(self, text: str) -> bool:
        return all(" " <= letter <= "~" or self._find(ord(letter)) for letter in text)

    def advance(self, character: str) -> int:
        """The width of a character with its spacing; 0 if the pack lacks it."""
        if not self._find(ord(character)):
            return 0
        return min(self._record[layout.GLYPH_ADVANCE], layout.MAX_GLYPH_WIDTH)

    def load(self, code_point: int) -> int:
        """Leave a glyph in `columns`, and return its width as `advance` does."""
        if not self._find(code_point):
            return 0
        record = self._record
        width = min(record[layout.GLYPH_ADVANCE], layout.MAX_GLYPH_WIDTH)
        self._pack.read(offset_in(record, layout.GLYPH_COLUMNS), self.columns, 2 * width)
        return width

    def picture(self, text: str) -> bytearray:
        """One row of text on a dark ground, at most the screen's width. Its pivot is top left."""
        columns = bytearray(2)
        for letter in text:
            columns += self.columns[: 2 * self.load(ord(letter))]
        width = min(len(columns) // 2, WIDTH)
        ground = ((2 << min(self._pack.line_pitch, 15)) - 1).to_bytes(2, "little")
        header = bytearray((width, layout.MASKED + 16, layout.ORIGIN, layout.ORIGIN))
        return header + columns[: 2 * width] + ground * width

    def _find(self, code_point: int) -> bool:
        if 0 <= code_point - _FIRST_ASCII < _ASCII_COUNT:
            return self._pack.find(layout.GLYPHS, code_point - _FIRST_ASCII, self._record)
        low, high = _ASCII_COUNT, self._pack.count(layout.GLYPHS)
        while low < high:
            middle = (low + high) >> 1
            self._pack.record(layout.GLYPHS, middle, self._record)
            found = offset_in(self._record, layout.GLYPH_CODE_POINT)
            if found == code_point:
                return True
            if found < code_point:
                low = middle + 1
            else:
                high = middle
        return False
