"""The pet's light as a halo round its picture, for a colour panel without LEDs."""

from ..compat import const, micropython, ptr8
from ..screen import HEIGHT, WIDTH
from .lcd import Lcd
from .st7789 import CELL_BYTES, St7789

# Lengths are in cells. The halo follows a rectangle that lies this far inside the picture.
_INSET = const(3)
_REACH = const(12)  # beyond the picture
_SHADES = const(32)
# The shade at each half cell from that rectangle: a gap, a bright rim, and a long fade.
_PROFILE = (
    0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 12, 27, 31, 24, 17, 15,
    13, 11, 10, 8, 7, 6, 5, 4, 3, 3, 2, 2, 1, 1, 1,
)  # fmt: skip
_SQUARES = const(512)  # more than any squared distance
_LIFT = const(48)  # low values look far darker on a panel than on an LED; less lifts them more
_PARTS = const(3)
_BATCH = const(8)  # columns sent at once; the tallest fill the buffer


@micropython.viper
def _mix_shades(shades: ptr8, red: int, green: int, blue: int) -> object:
    """A cell of each shade. Its four pixels round differently, which makes 4 bits look like 6."""
    for shade in range(_SHADES):
        r = red * shade * 15 >> 11
        g = green * shade * 15 >> 11
        b = blue * shade * 15 >> 11
        at = shade * 6
        shades[at] = r >> 2 << 4 | g >> 2
        shades[at + 1] = b >> 2 << 4 | (r + 2) >> 2
        shades[at + 2] = (g + 2) >> 2 << 4 | (b + 2) >> 2
        shades[at + 3] = (r + 3) >> 2 << 4 | (g + 3) >> 2
        shades[at + 4] = (b + 3) >> 2 << 4 | (r + 1) >> 2
        shades[at + 5] = (g + 1) >> 2 << 4 | (b + 1) >> 2
    return None


@micropython.viper
def _shade(
    out: ptr8, to: int, shades: ptr8, fade: ptr8, across: int, down: ptr8, rows: int
) -> object:
    """`across` and each of `down` are squared distances."""
    other = to + rows * 3
    for row in range(rows):
        at = fade[across + down[row]]
        out[to] = shades[at]
        out[to + 1] = shades[at + 1]
        out[to + 2] = shades[at + 2]
        out[other] = shades[at + 3]
        out[other + 1] = shades[at + 4]
        out[other + 2] = shades[at + 5]
        to += 3
        other += 3
    return None


def _squares(first: int, end: int, size: int) -> bytearray:
    """For these cells along a side of the picture, the square of the way to the rectangle."""
    return bytearray(max(0, _INSET - at, at + 1 + _INSET - size) ** 2 for at in range(first, end))


def _area(
    left: int, right: int, top: int, bottom: int
) -> "tuple[int, int, int, list[bytearray], bytearray]":
    """Its left, top and width, and the squares of its columns, in batches, and of its rows."""
    across = _squares(left, right, WIDTH)
    batches = [across[at : at + _BATCH] for at in range(0, len(across), _BATCH)]
    return left, top, len(across), batches, _squares(top, bottom, HEIGHT)


class Glow:
    """All of it would take most of a frame's time, so each call draws a third."""

    def __init__(self, chip: St7789, lcd: Lcd, panel_width: int) -> None:
        self._chip = chip
        self._lcd = lcd
        self._shades = bytearray(_SHADES * CELL_BYTES)
        self._fade = bytearray(_SQUARES)  # where the shade lies, by squared distance
        for halves, shade in enumerate(_PROFILE):
            for square in range(halves * halves // 4, (halves + 1) ** 2 // 4):
                self._fade[square] = shade * CELL_BYTES
        side = min(_REACH, (panel_width // 2 - WIDTH) // 2)
        self._parts = (
            (_area(-side, WIDTH + side, -_REACH, 0),),
            (_area(-side, 0, 0, HEIGHT), _area(WIDTH, WIDTH + side, 0, HEIGHT)),
            (_area(-side, WIDTH + side, HEIGHT, HEIGHT + _REACH),),
        )
        self._colour = self._next_part = self._parts_due = 0

    @micropython.native
    def fill(self, colour: int) -> bool:
        # A change under way may wait for a lighter frame. A new one may be the answer to a touch.
        may_wait = self._lcd.took_the_frame() and self._parts_due
        if colour != self._colour:
            self._use(colour)
        if self._parts_due and not may_wait:
            for left, top, width, batches, down in self._parts[self._next_part]:
                self._chip.begin_area(left, top, width, len(down))
                self._draw(batches, down)
            self._next_part = (self._next_part + 1) % _PARTS
            self._parts_due -= 1
        return self._parts_due > 0

    @micropython.native
    def _use(self, colour: int) -> None:
        self._colour = colour
        self._parts_due = _PARTS
        self._lcd.set_glowing(colour > 0)
        red, green, blue = colour >> 16, colour >> 8 & 0xFF, colour & 0xFF
        divisor = _LIFT + max(red, green, blue)
        gain = 255 + _LIFT
        _mix_shades(
            self._shades, red * gain // divisor, green * gain // divisor, blue * gain // divisor
        )

    @micropython.native
    def _draw(self, batches: "list[bytearray]", down: bytearray) -> None:
        """Most columns are alike, so the buffer often holds already what is to be sent next."""
        chip, rows = self._chip, len(down)
        column_bytes = rows * CELL_BYTES
        held = None
        for batch in batches:
            if batch != held:
                for at in range(len(batch)):
                    if held is None or batch[at] != held[at]:
                        to = at * column_bytes
                        _shade(chip.buffer, to, self._shades, self._fade, batch[at], down, rows)
                held = batch
            chip.send(len(batch) * column_bytes)
