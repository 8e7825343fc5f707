"""Drawing on the screen buffer.

Viper checks no index, so whatever depends on a pack is clipped here. It also refuses `-> None`.
"""

from ..compat import const, micropython, ptr8, ptr32
from ..pack.layout import MASKED, ORIGIN, SPRITE_SIZE
from ..screen import HEIGHT, ROWS, SIZE, WIDTH

# A window is the part of the screen that may be drawn on: these four bytes.
_LEFT = const(0)
_RIGHT = const(1)
_FIRST_ROW = const(2)
_END_ROW = const(3)
WHOLE = bytearray((0, WIDTH, 0, ROWS))


def draw(screen: bytearray, picture: "bytearray | None", x: int, y: int) -> None:
    """Draw what `Pack.picture` or `Font.picture` returned, with its pivot at x, y."""
    if picture:
        blit(screen, picture, x, y, 0, WHOLE)


@micropython.viper
def blit(screen: ptr8, sprite: ptr8, x: int, y: int, mirrored: int, window: ptr8) -> object:
    """`sprite` holds all the bytes that its header promises."""
    origin = int(ORIGIN)
    width = sprite[0]
    height = sprite[1] & (int(MASKED) - 1)
    pivot = sprite[2] - origin
    x -= width - pivot if mirrored else pivot
    y -= sprite[3] - origin
    left = x if x > window[_LEFT] else window[_LEFT]
    right = x + width if x + width < window[_RIGHT] else window[_RIGHT]
    first_row = y >> 3 if y >> 3 > window[_FIRST_ROW] else window[_FIRST_ROW]
    end_row = (y + height + 7) >> 3
    if end_row > window[_END_ROW]:
        end_row = window[_END_ROW]
    if left >= right or first_row >= end_row:
        return None

    rows = (height + 7) >> 3
    to_mask = 0 if height == sprite[1] else width * rows  # without a mask, it covers what it lights
    skipped = first_row - (y >> 3)
    column = int(SPRITE_SIZE) + (x + width - 1 - left if mirrored else left - x) * rows + skipped
    stride = 0 - rows if mirrored else rows
    count = end_row - first_row  # bytes to read in each column
    spills = 0  # 1 if the last row on the screen gets only what is shifted out of the one above
    if count > rows - skipped:
        count -= 1
        spills = 1
    shift = y & 7
    row = int(WIDTH)
    right += first_row * row
    left += first_row * row
    carried = 0xFF
    carried |= carried << 16
    # From here on `x` is the byte to read, because viper keeps the third argument in a register.
    while left < right:
        # `bits` has the lit pixels in its low half, and the covered ones in its high half.
        x = column
        bits = (sprite[x - 1] | sprite[x - 1 + to_mask] << 16) << shift if skipped else 0
        stop = x + count
        at = left
        while x - stop:  # quicker than a comparison
            bits = (sprite[x + to_mask] << 16 | sprite[x]) << shift | bits >> 8 & carried
            if bits:
                screen[at] = (~(bits >> 16) & screen[at] | bits) & 0xFF
            x += 1
            at += row
        if spills:
            screen[at] = (~(bits >> 24) & screen[at] | bits >> 8) & 0xFF
        column += stride
        left += 1
    return None


try:  # only a frozen image has it
    from sprite_blit import blit  # type: ignore[no-redef, import-not-found, unused-ignore]
except ImportError:
    pass


@micropython.viper
def set_window(window: ptr8, left: int, right: int, rows: int) -> object:
    """Set a window, widened to suit `restore`. `rows` is as in layout.STEP_ROWS."""
    width = int(WIDTH)
    window[_LEFT] = left & ~3 if left < width else width
    window[_RIGHT] = (right + 3) & ~3 if right < width else width
    window[_FIRST_ROW] = rows >> 4
    window[_END_ROW] = rows & 15 if rows & 15 < int(ROWS) else int(ROWS)
    return None


@micropython.viper
def narrow(window: ptr8, wider: ptr8, left: int, right: int) -> object:
    """Set a window to what another has of these columns."""
    window[_LEFT] = left if left > wider[_LEFT] else wider[_LEFT]
    window[_RIGHT] = right if right < wider[_RIGHT] else wider[_RIGHT]
    window[_FIRST_ROW] = wider[_FIRST_ROW]
    window[_END_ROW] = wider[_END_ROW]
    return None


@micropython.viper
def restore(screen: object, backdrop: object, shown: int, window: ptr8) -> object:
    """Fill a window with the backdrop, or with darkness. Its sides lie on multiples of four."""
    words = ptr32(screen)
    source = ptr32(backdrop)
    row = int(WIDTH) >> 2
    start = window[_FIRST_ROW] * row
    while start < window[_END_ROW] * row:
        at = start + (window[_LEFT] >> 2)
        end = start + (window[_RIGHT] >> 2)
        while at < end:
            words[at] = source[at] if shown else 0
            at += 1
        start += row
    return None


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
    """Decode a flat picture over `width` whole columns."""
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
