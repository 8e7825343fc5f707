"""Composes each frame: the creature, stepping aside for a caption or a progress bar."""

from ..compat import const, micropython
from ..pack.layout import MAX_PICTURE_BYTES, STAGE_WIDTH, STEP_BYTES, STEP_PICTURE
from ..pack.reader import Pack, offset_in
from ..screen import SIZE, WIDTH
from . import paint
from .actor import Actor
from .caption import Caption

CENTRE = const(30)
NO_PROGRESS = const(-1)
_BAR_LEFT = const(72)
_BAR_RIGHT = const(125)


class Stage:
    """Call `advance` once a frame. Without a caption it does not allocate."""

    def __init__(self, pack: Pack) -> None:
        self.screen = bytearray(SIZE)
        self.actor = Actor(pack)
        self.home = CENTRE  # where the creature rests; it wanders against burn-in
        self._pack = pack
        self._caption = Caption(self.screen, pack)
        self._coded = bytearray(MAX_PICTURE_BYTES)
        self._picture = -1
        self._left = CENTRE
        self._progress = self._progress_drawn = NO_PROGRESS

    def play(self, clip: str, caption: tuple[str, int] = ("", 0), looping: bool = False) -> None:
        """Start a clip ("" to go on idling) and its caption, in place of whatever is showing."""
        if clip:
            self.actor.play(clip, looping)
        if self._progress == NO_PROGRESS:
            self._caption.start(caption[0], caption[1])
        self.redraw()

    def show_progress(self, percent: int) -> None:
        if self._caption.showing or percent < self._progress:
            self._caption.start("", 0)
            self.redraw()
        self._progress = percent

    def redraw(self) -> None:
        paint.clear(self.screen, 0, WIDTH)
        self._picture = -1
        self._progress_drawn = NO_PROGRESS

    def is_busy(self) -> bool:
        return self.actor.is_playing() or self._caption.showing or self._progress != NO_PROGRESS

    def advance(self) -> bool:
        """Move on one frame; true if `screen` changed."""
        aside = self._caption.showing or self._progress != NO_PROGRESS
        goal = 0 if aside else self.home
        moved = goal != self._left
        if moved:
            self._slide(goal)
        changed = False
        if self.actor.advance() or moved or self._picture < 0:
            changed = self._draw_creature(moved)
        if aside and not moved:
            if self._caption.showing:
                changed = self._caption.advance(not self.actor.is_playing()) or changed
            elif self._progress != self._progress_drawn:
                self._draw_progress()
                changed = True
        return changed

    def _slide(self, goal: int) -> None:
        """Most of the way first, then settling: three frames from the centre to the edge."""
        paint.clear(self.screen, self._left, self._left + STAGE_WIDTH)
        distance = goal - self._left
        self._left = goal if abs(distance) <= 4 else goal - distance // 3

    @micropython.native
    def _draw_creature(self, moved: bool) -> bool:
        step = self.actor.step
        picture = offset_in(step, STEP_PICTURE)
        if picture == self._picture and not moved:
            return False
        size = step[STEP_BYTES] | step[STEP_BYTES + 1] << 8
        self._pack.read(picture, self._coded, size)
        paint.unpack(self.screen, self._left, STAGE_WIDTH, self._coded, size)
        self._picture = picture
        return True

    def _draw_progress(self) -> None:
        paint.outline(self.screen, _BAR_LEFT, 27, _BAR_RIGHT, 36)
        filled = (_BAR_RIGHT - _BAR_LEFT - 4) * self._progress // 100
        paint.box(self.screen, _BAR_LEFT + 2, 29, _BAR_LEFT + 2 + filled, 34)
        self._progress_drawn = self._progress
