"""The creature at the left of a scene's own screen, apart from the one on the stage at home."""

from ..brain.life.life import Life
from ..brain.vocabulary import MOODS
from ..pack import layout
from ..pack.catalogue import NOTHING
from ..pack.reader import Pack, offset_in
from ..screen import ROWS
from ..show import paint
from ..show.actor import Actor
from ..show.puppet import KeptSprites, Puppet


class Figure:
    def __init__(self, screen: bytearray, pack: Pack, sprites: KeptSprites, life: Life) -> None:
        self.actor = Actor(pack)
        self.actor.rest(MOODS.index("attentive"), False)
        self._screen = screen
        self._pack = pack
        self._catalogue = life.things.catalogue
        self._puppet = Puppet(screen, pack, sprites)
        self._window = bytearray(4)
        paint.set_window(self._window, 0, layout.STAGE_WIDTH, ROWS)
        self._picture = -1

    def play(self, clip: str) -> None:
        self.actor.play(clip, False)

    def wear(self, thing: int) -> None:
        picture = None if thing == NOTHING else self._pack.picture(self._catalogue.id(thing))
        self._puppet.choose(layout.WORN, picture)
        self._picture = -1

    def hand(self, picture: "bytearray | None") -> None:
        self._puppet.choose(layout.KEEPSAKE, picture)

    def advance(self) -> bool:
        """Move on one frame; true if the screen changed."""
        self.actor.advance()
        picture = offset_in(self.actor.step, layout.STEP_PICTURE)
        if picture == self._picture:
            return False
        self._picture = picture
        paint.restore(self._screen, self._screen, 0, self._window)
        self._puppet.draw(self.actor.step, 0, self._window)
        return True
