"""Drawing on the screen buffer.

Viper checks no index, so whatever depends on a pack is clipped here. It also refuses `-> None`.
"""

from ..compat import micropython, ptr8
from ..screen import HEIGHT, SIZE, WIDTH


@micropython.viper
def clear(screen: ptr8, left: int, right: int) -> object:
    """Darken the columns from `left` up to `right`."""
    row = int(WIDTH)
    end = int(SIZE)
    while left < right:
        at = left
        while at < end:
            screen[at] = 0
            at += row
        left += 1
    return None


@micropython.viper
def unpack(screen: ptr8, left: int, width: int, coded: ptr8, size: int) -> object:
    """Decode a run-length coded picture over `width` whole columns."""
    row = int(WIDTH)
    end = int(SIZE)
    at = left
    row_end = left + width
    source = 0
    while source < size - 1:
        run = coded[source]
        source += 1
        stride = 1
        if run < 128:
            run += 1
            if source + run > size:
                return None
        else:
            run -= 126
            stride = 0
        while run:
            screen[at] = coded[source]
            source += stride
            run -= 1
            at += 1
            if at == row_end:
                row_end += row
                at = row_end - width
                if at >= end:
                    return None
        source += 1 - stride
    return None


@micropython.viper
def stamp(screen: ptr8, x: int, y: int, columns: ptr8, width: int) -> object:
    """Light the pixels of a glyph, given as 16-bit columns."""
    row = int(WIDTH)
    end = int(SIZE)
    source = 0
    while source < 2 * width and x < row:
        bits = (columns[source] | columns[source + 1] << 8) << (y & 7)
        at = (y >> 3) * row + x
        while bits and at < end:
            screen[at] = screen[at] | (bits & 0xFF)
            bits >>= 8
            at += row
        source += 2
        x += 1
    return None


@micropython.viper
def box(screen: ptr8, left: int, top: int, right: int, bottom: int) -> object:
    """Light a rectangle, edges included."""
    row = int(WIDTH)
    while top <= bottom and top < int(HEIGHT):
        x = left
        while x <= right and x < row:
            at = (top >> 3) * row + x
            screen[at] = screen[at] | 1 << (top & 7)
            x += 1
        top += 1
    return None


def outline(screen: bytearray, left: int, top: int, right: int, bottom: int) -> None:
    """A frame with rounded corners."""
    box(screen, left + 2, top, right - 2, top)
    box(screen, left + 2, bottom, right - 2, bottom)
    box(screen, left, top + 2, left, bottom - 2)
    box(screen, right, top + 2, right, bottom - 2)
    for x in (left + 1, right - 1):
        box(screen, x, top + 1, x, top + 1)
        box(screen, x, bottom - 1, x, bottom - 1)
