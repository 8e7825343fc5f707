"""Draws a step's picture from its sprites. Those in use are kept in RAM, so idling reads few."""

from ..compat import const, micropython, ptr8
from ..pack import layout
from ..pack.layout import (
    ORIGIN,
    PLACING_SIZE,
    PLACING_X,
    PLACING_Y,
    SPRITE_CHUNK,
    STAGE_WIDTH,
    WORN,
)
from ..pack.reader import Pack, PackError, offset_in, sprite_bytes
from .paint import blit, narrow, unpack

_SLOTS = const(32)  # of one chunk each; enough for the idle of a shipped species
_CHOICES = const(4)  # the numbers from WORN on
_EMPTY = const(0xFF)  # as the high byte of a slot's sprite number


@micropython.viper
def _draw_kept(
    screen: object,
    window: object,
    left: int,
    placings: ptr8,
    at: int,
    numbers: ptr8,
    slots: object,
    chosen: object,
) -> int:
    """Draw the placings from byte `at` on. Returns that of the first sprite to be read, or 0."""
    origin = int(ORIGIN)
    size = int(PLACING_SIZE)
    to_x = int(PLACING_X)
    to_y = int(PLACING_Y)
    first_choice = int(WORN)
    end = placings[0] * size
    while at < end:
        number = (placings[at] | placings[at + 1] << 8) >> 1
        if number < first_choice:
            slot = 0
            while (numbers[slot + 1] << 8 | numbers[slot]) - number:  # quicker than a comparison
                slot += 2
                if slot == 2 * _SLOTS:
                    return at
            sprite = slots[slot >> 1]  # type: ignore[index]
        else:
            sprite = chosen[number - first_choice]  # type: ignore[index]
        if sprite:
            x = left + placings[at + to_x] - origin
            y = placings[at + to_y] - origin
            blit(screen, sprite, x, y, placings[at] & 1, window)  # type: ignore[arg-type]
        at += size
    return 0


class KeptSprites:
    """Shared by the puppets of one pack.

    A sprite fills as many slots as it needs, going round, and the first has its number.
    """

    def __init__(self, pack: Pack) -> None:
        kept = memoryview(bytearray(_SLOTS * SPRITE_CHUNK))
        starts = range(0, len(kept), SPRITE_CHUNK)
        self.slots = [kept[start:] for start in starts]
        self.numbers = bytearray(b"\xff" * (2 * _SLOTS))
        self._chunks = [kept[start : start + SPRITE_CHUNK] for start in starts]
        self._next = 0
        self._pack = pack
        self._read_on = pack.reader()

    @micropython.native
    def keep(self, number: int) -> None:
        first, chunks, numbers = self._next, self._chunks, self.numbers
        numbers[2 * first + 1] = _EMPTY
        if not self._pack.find(layout.SPRITES, number, chunks[first]):
            raise PackError("a sprite is missing")
        size = sprite_bytes(chunks[first])  # type: ignore[arg-type]
        end = first + (size + SPRITE_CHUNK - 1) // SPRITE_CHUNK
        if end > _SLOTS:
            if not first:
                raise PackError("a sprite is too large")
            self._next = 0  # it is read on the next try
            return
        slot = first + 1
        while slot < end:
            numbers[2 * slot + 1] = _EMPTY
            if self._read_on(chunks[slot]) != SPRITE_CHUNK:
                raise PackError("the pack is cut short")
            slot += 1
        numbers[2 * first] = number & 0xFF
        numbers[2 * first + 1] = number >> 8
        self._next = end if end < _SLOTS else 0


class Puppet:
    """Does not allocate, except once for a pack that has flat pictures."""

    def __init__(self, screen: bytearray, pack: Pack, kept: KeptSprites) -> None:
        self._screen = screen
        self._pack = pack
        self._kept = kept
        self._window = bytearray(4)
        self._chosen: list[object] = [None] * _CHOICES
        self._placings = bytearray(1 + layout.MAX_PLACINGS * PLACING_SIZE)
        self._flat = bytearray()

    def choose(self, number: int, picture: "bytearray | None") -> None:
        """What to draw for WORN or KEEPSAKE."""
        self._chosen[number - WORN] = picture

    @micropython.native
    def draw(self, step: bytearray, left: int, window: bytearray) -> None:
        """Draw the stage's part of a window. A flat picture takes the whole stage regardless."""
        picture = offset_in(step, layout.STEP_PICTURE)
        if not step[layout.STEP_ROWS]:
            self._draw_flat(step, picture, left)
            return
        narrow(self._window, window, left, left + STAGE_WIDTH)
        placings = self._placings
        self._pack.read(picture, placings, 1)
        if placings[0] > layout.MAX_PLACINGS:
            raise PackError("a picture has too many parts")
        at = 1
        screen, window = self._screen, self._window  # four at once would allocate a tuple
        kept, chosen = self._kept, self._chosen
        while at := _draw_kept(
            screen, window, left, placings, at, kept.numbers, kept.slots, chosen
        ):
            kept.keep((placings[at] | placings[at + 1] << 8) >> 1)

    def _draw_flat(self, step: bytearray, picture: int, left: int) -> None:
        self._flat = self._flat or bytearray(layout.MAX_PICTURE_BYTES)
        size = step[layout.STEP_BYTES] | step[layout.STEP_BYTES + 1] << 8
        self._pack.read(picture, self._flat, size)
        unpack(self._screen, left, STAGE_WIDTH, self._flat, size)
