"""The words beside the creature: written a few letters a frame, left up long enough to read."""

from ..compat import const, micropython
from ..pack import wrap
from ..pack.font import Font
from ..pack.layout import STAGE_HEIGHT, STAGE_WIDTH
from ..pack.reader import Pack
from ..screen import WIDTH
from . import paint

_LETTERS_PER_FRAME = const(3)
_HOLD_FRAMES = const(44)  # and one and a half more for each letter
_BUBBLE_LEFT = const(70)
_BUBBLE_PADDING = const(3)
_PAST_ASCII = const(0x80)


class Caption:
    def __init__(self, screen: bytearray, pack: Pack) -> None:
        self._screen = screen
        self._font = Font(pack)
        self._pitch = pack.line_pitch
        self._text = ""  # until it is laid out
        self._waiting: list[str] = []  # rows of later pages
        # Rows still to write, in UTF-8: taking a letter from a str searches all interned names.
        self._page: list[bytes] = []
        self._speech = False
        self._width = self._left = self._x = self._y = self._written = self._hold = 0
        self.showing = False

    def start(self, text: str, width: int) -> None:
        """Replace the caption; "" just removes it. A text of width 0 is still to be fitted."""
        if self.showing:
            paint.clear(self._screen, STAGE_WIDTH, WIDTH)
        self._text, self._width = text, width
        self._waiting = []
        self._page = []
        self._hold = 0
        self.showing = bool(text)

    def advance(self, may_end: bool) -> bool:
        """Move on one frame; true if the screen changed."""
        if self._text:
            self._lay_out()
        if self._page:
            self._write()
        elif self._hold:
            self._hold -= 1
            return False
        elif self._waiting:
            self._turn_page()
        elif may_end:
            self.start("", 0)
        else:
            return False
        return True

    def _lay_out(self) -> None:
        fitted, width = self._text, self._width
        if not width:
            fitted, width = wrap.fit(fitted, self._font.advance)
        self._text = ""
        self._waiting = wrap.rows_of(fitted)
        self._speech = not wrap.is_body_language(fitted)
        self._width = min(width, wrap.SPEECH_WIDTH if self._speech else wrap.BODY_LANGUAGE_WIDTH)

    def _turn_page(self) -> None:
        paint.clear(self._screen, STAGE_WIDTH, WIDTH)
        rows = wrap.PAGE_HEIGHT // self._pitch
        page, self._waiting = self._waiting[:rows], self._waiting[rows:]
        self._page = list(map(str.encode, page))
        self._hold = _HOLD_FRAMES + sum(map(len, page)) * 3 // 2
        height = len(self._page) * self._pitch
        self._y = (STAGE_HEIGHT - height) // 2 - 1
        self._written = 0
        if self._speech:
            self._left = _BUBBLE_LEFT + _BUBBLE_PADDING
            self._draw_bubble(self._y - 1, self._y + height + 2)
        else:
            self._left = _BUBBLE_LEFT + (wrap.BODY_LANGUAGE_WIDTH - self._width) // 2
        self._x = self._left

    def _draw_bubble(self, top: int, bottom: int) -> None:
        screen = self._screen
        paint.outline(screen, _BUBBLE_LEFT, top, self._left + self._width + 1, bottom)
        middle = (top + bottom) // 2
        paint.box(screen, _BUBBLE_LEFT - 1, middle - 1, _BUBBLE_LEFT - 1, middle + 1)
        paint.box(screen, _BUBBLE_LEFT - 2, middle, _BUBBLE_LEFT - 2, middle)

    @micropython.native
    def _write(self) -> None:
        row, font, at, x = self._page[0], self._font, self._written, self._x
        end = len(row)
        letters = _LETTERS_PER_FRAME
        while letters and at < end:
            code_point, size = row[at], 1
            if code_point >= _PAST_ASCII:
                letter = row[at:].decode()[0]
                code_point, size = ord(letter), len(letter.encode())
            width = font.load(code_point)
            paint.stamp(self._screen, x, self._y, font.columns, width)
            x += width
            at += size
            letters -= 1
        if at == end:
            self._page.pop(0)
            at, x = 0, self._left
            self._y += self._pitch
        self._written, self._x = at, x
