"""Leafing through a list with the four pads, whose uses are always written on the screen."""

from ..compat import const
from ..pack.layout import MASKED, ORIGIN, SPRITE_SIZE, STAGE_WIDTH
from ..screen import HEIGHT, WIDTH
from ..show import paint
from .panel import NOBODY, Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..show.scene import Places
    from .panel import Script

_PREVIOUS = const(0)
_NEXT = const(1)
_CHOOSE = const(2)
_LEAVE = const(3)
_HINTS = ("hint_previous", "hint_next", "hint_choose", "hint_leave")
_ROW_PLACES = ((_PREVIOUS, 28, 18), (_CHOOSE, 64, 18), (_NEXT, 100, 18))  # of its pictures
_PATIENCE = const(400)  # frames
_RULE = const(51)  # the line between a page and its hints
_LIGHT = const(0xA08858)
_LARGEST_ENLARGED = const(20)
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"  # for each nibble


def _enlarged(picture: "bytearray | None") -> "bytearray | None":
    """Twice the size if there is room for that, and without its mask."""
    if not picture or max(picture[0], picture[1] % MASKED) > _LARGEST_ENLARGED:
        return picture
    width, height = picture[0], picture[1] % MASKED
    rows = (height + 7) // 8
    large = bytearray((2 * width, 2 * height, ORIGIN, ORIGIN))
    for at in range(SPRITE_SIZE, SPRITE_SIZE + width * rows, rows):
        column = bytearray()
        for bits in picture[at : at + rows]:
            column.append(_DOUBLED[bits & 15])
            column.append(_DOUBLED[bits >> 4])
        column = column[: (2 * height + 7) // 8]
        large += column + column
    return large


class Browser(Panel):
    """A page has the whole screen, or the right of it while there is a figure."""

    def browse(
        self,
        count: int,
        draw: "Callable[[int], Script[None]]",
        at: int = 0,
        choosing: bool = True,
    ) -> "Script[int]":
        """Returns the page that was chosen, or NOBODY if the list was left."""
        self.light = 0 if self.figure else _LIGHT
        while not self.deserted:
            if not self.pads:  # a quick hand is already past this page
                yield from self._draw_page(count, draw, at, choosing)
            pad = yield from self.listen(_PATIENCE)
            if pad == _LEAVE:
                break
            if pad == _CHOOSE and choosing:
                return at
            at = (at + (pad == _NEXT) - (pad == _PREVIOUS)) % count
        return NOBODY

    def places(self) -> "Places":
        hints = [(pad,) + self._hint_place(pad) for pad in range(len(_HINTS))]
        places = [(pad, x + 14, y + 5) for pad, x, y in hints]
        return places if self.figure else places + list(_ROW_PLACES)

    def answer(self, pad: int) -> None:
        super().answer(pad)
        if self.listening:  # else the screen is half drawn, and is about to be shown anyway
            x, y = self._hint_place(pad)
            paint.box(self.screen, x, y + 2, x + 6, y + 8)
            self.touched = True

    def draw_row(
        self, at: int, count: int, picture_name: "Callable[[int], str]", title: str
    ) -> "Script[None]":
        """One picture, large, between its neighbours."""
        for step in range(-2, 3):
            if count > 4 or 0 <= at + step < count:
                picture = self.pack.picture(picture_name((at + step) % count))
                yield None
                x = WIDTH // 2 + (-55, -33, 0, 33, 55)[step + 2]
                self.centre(picture if step else _enlarged(picture), x, 18)
                yield None
        yield from self.write(title, 0, 36, _RULE - 1)

    def draw_text(self, icon: str, heading: str, text: str) -> "Script[None]":
        self.centre(self.pack.picture(icon), 9, 8)
        yield None
        paint.draw(self.screen, self.lettering(heading), 21, 3)
        yield None
        yield from self.write(text, 0, 17, _RULE - 2)

    def _draw_page(
        self, count: int, draw: "Callable[[int], Script[None]]", at: int, choosing: bool
    ) -> "Script[None]":
        paint.clear(self.screen, STAGE_WIDTH if self.figure else 0, WIDTH)
        yield from draw(at)
        if not self.figure:
            self._draw_rule(at, count)
        for pad in range(len(_HINTS)):
            if pad == _LEAVE or (choosing if pad == _CHOOSE else count > 1):
                x, y = self._hint_place(pad)
                self.centre(self.pack.picture(_HINTS[pad]), x + 3, y + 5)
                paint.draw(self.screen, self.labels[pad], x + 7, y)
                yield None

    def _draw_rule(self, at: int, count: int) -> None:
        """It is thick where this page lies in its list."""
        paint.box(self.screen, 0, _RULE, WIDTH - 1, _RULE)
        if count > 1:
            left, right = at * WIDTH // count, (at + 1) * WIDTH // count
            paint.box(self.screen, left, _RULE - 1, right, _RULE + 1)

    def _hint_place(self, pad: int) -> tuple[int, int]:
        if self.figure:
            return STAGE_WIDTH + 1 + pad % 2 * 30, HEIGHT - 21 + pad // 2 * 10
        return 1 + pad * 33, HEIGHT - 11
