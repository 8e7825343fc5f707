"""Composes each frame: the backdrop, the creature, and whatever lies over it.

For a caption or a progress bar the creature steps aside, and the scenery is put away.
"""

from ..compat import const, micropython
from ..pack import layout
from ..pack.layout import STAGE_WIDTH, STEP_LEFT, STEP_PICTURE, STEP_RIGHT, STEP_ROWS
from ..pack.reader import Pack, offset_in
from ..screen import ROWS, SIZE, WIDTH
from . import paint
from .actor import Actor
from .caption import Caption
from .puppet import KeptSprites, Puppet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Placed = tuple[bytearray, int, int, int]  # a sprite, x, y, and 1 if it is mirrored

CENTRE = const(30)
FURTHEST = const(16)  # that it strays
NO_PROGRESS = const(-1)
_BAR_LEFT = const(72)
_BAR_RIGHT = const(125)
_LONGEST_SLIDE = const(28)  # pixels in a frame; more would take too long to send
_STRIDE = const(2)  # pixels for each step of a stroll
_ALL_ROWS = ROWS  # as a step gives them, from row 0


class Stage:
    """Call `advance` once a frame. Without a caption it does not allocate."""

    def __init__(self, pack: Pack) -> None:
        self.screen = bytearray(SIZE)
        self.actor = Actor(pack)
        self.home = CENTRE  # where the creature rests; it drifts against burn-in
        self.strayed = 0  # how far from there it has strolled
        self.left = CENTRE  # where its stage begins now
        self.sprites = KeptSprites(pack)
        self._puppet = Puppet(self.screen, pack, self.sprites)
        self._caption = Caption(self.screen, pack)
        self._backdrop = bytearray(SIZE)
        self._in_front: list[Placed] = []
        self._marks: dict[str, Placed] = {}
        self._over: list[Placed] = []
        self._window = bytearray(4)
        self._picture = -1
        self._stale = True  # the whole screen is to be composed
        self._strolling = self._kept_aside = self._bare = False
        self._home_drawn = CENTRE
        self._progress = self._progress_drawn = NO_PROGRESS

    def play(self, clip: str, caption: tuple[str, int] = ("", 0), looping: bool = False) -> None:
        """Start a clip ("" to go on idling) and its caption, in place of whatever is showing."""
        self._end_stroll()
        if clip:
            self.actor.play(clip, looping)
        if self._progress == NO_PROGRESS:
            self._caption.start(caption[0], caption[1])
        if self._caption.showing:
            self.actor.suit_caption(clip)
        else:
            self.actor.end_caption()
        self.redraw()

    def stroll(self, strayed: int) -> None:
        """Walk to that many pixels from `home`."""
        self.actor.stroll("stroll" if strayed > self.strayed else "stroll_back")
        self.strayed = strayed
        self._strolling = True

    def keep_aside(self, aside: bool) -> None:
        """Stand at the left edge without being busy, leaving the right to marks."""
        if aside != self._kept_aside:
            self._end_stroll()
            self._kept_aside = aside
            self.redraw()

    def keep_bare(self, bare: bool) -> None:
        """Put the scenery away, for a pose that must be read from afar."""
        if bare != self._bare:
            self._bare = bare
            self.redraw()

    def wear(self, picture: "bytearray | None") -> None:
        self._puppet.choose(layout.WORN, picture)
        self.redraw()

    def hand(self, picture: "bytearray | None") -> None:
        """What the clips that show a keepsake are to show."""
        self._puppet.choose(layout.KEEPSAKE, picture)
        self.redraw()

    def mark(self, name: str, picture: "bytearray | None", x: int = 0, y: int = 0) -> None:
        """Lay a picture over everything, in place of the mark of that name. None takes it away."""
        if picture:
            self._marks[name] = picture, x, y, 0
        elif not self._marks.pop(name, None):
            return
        self._over = [self._marks[key] for key in sorted(self._marks)]
        self.redraw()

    def set_scenery(self, pieces: "Iterable[tuple[Placed, int]]") -> None:
        """Each piece, back to front, and whether it lies in front of the creature."""
        backdrop = self._backdrop
        paint.restore(backdrop, backdrop, 0, paint.WHOLE)
        self._in_front = []
        right, down = self.drift_x(), self.drift_y()
        for placed, in_front in pieces:
            sprite, x, y, mirrored = placed
            if in_front:
                self._in_front.append(placed)
            else:
                paint.blit(backdrop, sprite, x + right, y + down, mirrored, paint.WHOLE)
        self.redraw()

    def drift_x(self) -> int:
        """Scenery and marks lie 0 to 2 pixels right of their places, and as far down."""
        return self.home // 3 % 3

    def drift_y(self) -> int:
        return self.home % 3

    def show_progress(self, percent: int) -> None:
        if self._caption.showing or percent < self._progress:
            self._caption.start("", 0)
            self.actor.end_caption()
            paint.clear(self.screen, STAGE_WIDTH, WIDTH)
            self._progress_drawn = NO_PROGRESS
            self.redraw()
        self.actor.wake()
        self._progress = percent

    def redraw(self) -> None:
        self.actor.wake()
        self._stale = True

    def is_busy(self) -> bool:
        return self.actor.is_playing() or self._caption.showing or self._progress != NO_PROGRESS

    def is_free(self) -> bool:
        return self.actor.is_free() and not (self._strolling or self._kept_aside or self.is_busy())

    @micropython.native
    def advance(self) -> bool:
        """Move on one frame; true if `screen` changed."""
        actor = self.actor
        if actor.still_frames:
            actor.still_frames -= 1
            return False
        return self._advance(actor)

    @micropython.native
    def _advance(self, actor: Actor) -> bool:
        stepped = actor.advance()
        side_is_taken = self._caption.showing or self._progress != NO_PROGRESS
        aside = side_is_taken or self._kept_aside
        goal = self.home + self.strayed
        if aside:
            goal = 0 if side_is_taken else self.drift_x()
        if goal != self.left and (stepped or not self._strolling):
            self._move(goal, aside)
            return True
        if self._strolling and goal == self.left:
            self._end_stroll()
        changed = True
        if self._stale or self.home != self._home_drawn:
            self._stale, self._home_drawn = False, self.home
            self._compose(0, STAGE_WIDTH if side_is_taken else WIDTH, _ALL_ROWS, aside)
        elif stepped and offset_in(actor.step, STEP_PICTURE) != self._picture:
            self._compose_step(actor.step, aside)
        else:
            changed = False
        if side_is_taken:
            return self._advance_side() or changed
        actor.doze()
        return changed

    def _advance_side(self) -> bool:
        if self._caption.showing:
            changed = self._caption.advance(not self.actor.is_playing())
            if not self._caption.showing:
                self.actor.end_caption()
                self._stale = True
            return changed
        if self._progress == self._progress_drawn:
            return False
        paint.clear(self.screen, STAGE_WIDTH, WIDTH)
        paint.outline(self.screen, _BAR_LEFT, 27, _BAR_RIGHT, 36)
        filled = (_BAR_RIGHT - _BAR_LEFT - 4) * self._progress // 100
        paint.box(self.screen, _BAR_LEFT + 2, 29, _BAR_LEFT + 2 + filled, 34)
        self._progress_drawn = self._progress
        return True

    @micropython.native
    def _move(self, goal: int, aside: bool) -> None:
        """A slide goes most of the way first, then settles: three frames from the centre.

        Scenery goes or comes only where the creature passes, since those bytes are sent anyway.
        """
        was, distance = self.left, goal - self.left
        if self._strolling:
            distance = max(-_STRIDE, min(distance, _STRIDE))
        elif abs(distance) > 4:
            distance = max(-_LONGEST_SLIDE, min(distance - distance // 3, _LONGEST_SLIDE))
        self.left += distance
        self._compose(min(was, self.left), max(was, self.left) + STAGE_WIDTH, _ALL_ROWS, aside)
        self._stale = (self._stale or not self._strolling) and not self._caption.showing

    def _end_stroll(self) -> None:
        if self._strolling:
            self._strolling = False
            self.strayed = max(-FURTHEST, min(self.left - self.home, FURTHEST))
            self.actor.stroll("")

    @micropython.native
    def _compose_step(self, step: bytearray, aside: bool) -> None:
        left, rows = self.left, step[STEP_ROWS]
        if self.actor.follows and rows:
            self._compose(left + step[STEP_LEFT], left + step[STEP_RIGHT], rows, aside)
        else:
            self._compose(left, left + STAGE_WIDTH, _ALL_ROWS, aside)

    @micropython.native
    def _compose(self, left: int, right: int, rows: int, aside: bool) -> None:
        window, step = self._window, self.actor.step
        paint.set_window(window, left, right, rows)
        furnished = 0 if aside or self._bare else 1
        paint.restore(self.screen, self._backdrop, furnished, window)
        self._puppet.draw(step, self.left, window)
        self._picture = offset_in(step, STEP_PICTURE)
        if self._in_front and furnished:
            self._lay(self._in_front)
        if self._over:
            self._lay(self._over)

    @micropython.native
    def _lay(self, pictures: "list[Placed]") -> None:
        right, down = self.drift_x(), self.drift_y()
        for sprite, x, y, mirrored in pictures:
            paint.blit(self.screen, sprite, x + right, y + down, mirrored, self._window)
