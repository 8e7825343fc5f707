"""The creature hides a keepsake in one of four boxes, and shuffles them."""

from ..compat import const
from ..pack.catalogue import KEEPSAKE
from .game import Game, place_of
from .panel import NOBODY, PITCHES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .panel import Script

_BOXES = const(4)
_SLOWEST_SWAP = const(10)  # frames; each round is quicker


class Hiding(Game):
    """A wrong box stays open, so the keepsake is always found in the end."""

    name = "hiding"

    def prepare(self) -> "Script[None]":
        self._shut, self._open = self.pack.picture("box_shut"), self.pack.picture("box_open")
        self._keepsakes = bytes(self.pet.life.things.owned(KEEPSAKE))
        self.creature.play("play")
        yield None

    def play_round(self, number: int) -> "Script[bool]":
        name = "game_toy"
        if self._keepsakes:
            name = self.pet.life.things.catalogue.id(
                self._keepsakes[self.below(len(self._keepsakes))]
            )
        keepsake = self.pack.picture(name)
        self.creature.hand(keepsake)
        yield None
        hidden = self.below(_BOXES)
        boxes = [self._shut] * _BOXES
        boxes[hidden] = keepsake
        self._draw(boxes)
        self.creature.play("curious")
        yield 22
        boxes[hidden] = self._shut
        self._draw(boxes)
        yield 8
        for swap in range(2 + number):
            one = self.below(_BOXES) if swap % 2 else hidden
            other = (one + 1 + self.below(_BOXES - 1)) % _BOXES
            yield from self._swap(one, other, _SLOWEST_SWAP - number)
            hidden = other if hidden == one else one if hidden == other else hidden
        self.pads.clear()
        self.asking = True
        self._draw(boxes)
        self.creature.play("listen")
        right = True
        while (pad := (yield from self.guess())) not in (hidden, NOBODY):
            right = False
            boxes[pad] = self._open
            self._draw(boxes)
            self.creature.play("side_eye")
        self.asking = False
        if pad == hidden:
            boxes[pad] = keepsake
            self._draw(boxes)
            self.creature.play("keepsake_play")
            yield 32
        return right

    def _swap(self, one: int, other: int, frames: int) -> "Script[None]":
        boxes = [None if pad in (one, other) else self._shut for pad in range(_BOXES)]
        (x, y), (to_x, to_y) = place_of(one), place_of(other)
        across, down = to_x - x, to_y - y
        for frame in range(1, frames + 1):
            bow = frame * (frames - frame)  # they pass on either side, so the eye can follow
            right = (across * frame * frames + down * bow * 2 // 3) // (frames * frames)
            lower = (down * frame * frames - across * bow * 2 // 3) // (frames * frames)
            self._draw(boxes)
            self.centre(self._shut, x + right, y + lower)
            self.centre(self._shut, to_x - right, to_y - lower)
            yield 1
        self.sing(PITCHES[other], 2)
        yield 3

    def _draw(self, boxes: "list[bytearray | None]") -> None:
        self.draw_table()
        for pad, picture in enumerate(boxes):
            self.centre(picture, *place_of(pad))
