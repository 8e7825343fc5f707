"""The course of a game: the rule, a few rounds beside the creature, and a cheer however it went."""

from ..brain.dice import roll
from ..brain.vocabulary import SPOTS
from ..compat import const
from ..gestures import meaning_of
from ..pack.layout import STAGE_WIDTH
from ..screen import HEIGHT, WIDTH
from ..show import paint
from .panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..show.scene import Places
    from .figure import Figure
    from .panel import Script

ROUNDS = const(4)
_PATIENCE = const(200)  # frames
_RULE_FRAMES = const(70)
_CHEER_FRAMES = const(60)


def place_of(pad: int) -> tuple[int, int]:
    """The middle of a pad's picture. Its name lies beneath."""
    return STAGE_WIDTH + 15 + pad % 2 * 30, 17 + pad // 2 * 28


class Game(Panel):
    """Every round earns something: a star if it went right at once, and otherwise a heart."""

    creature: "Figure"
    asking = False  # it is the player's turn, and the table says so

    def prepare(self) -> "Script[None]":
        """Fetch the pictures."""
        raise NotImplementedError

    def play_round(self, number: int) -> "Script[bool]":
        """True if it went right at once."""
        raise NotImplementedError

    def script(self) -> "Script[None]":
        pet, pack = self.pet, self.pack
        self._seed = pet.life.seed ^ pet.presenter.frame_at
        self._rolls = 0
        self._earned: list[bytearray | None] = []
        self._to_earn = pack.picture("dot")
        self._your_turn = self.lettering(pack.word("game_your_turn"))
        self.creature = yield from self.bring_figure()
        yield from self.prepare()
        paint.clear(self.screen, 0, WIDTH)
        yield from self.write(pack.word("rule_" + self.name), STAGE_WIDTH, 0, HEIGHT)
        self.pads.clear()
        yield from self.pause(_RULE_FRAMES)
        stars = 0
        for number in range(ROUNDS):
            right = yield from self.play_round(number)
            if self.deserted:
                return
            if not number:  # a game that is left early was still play
                pet.life.finish_game()
            stars += right
            self._earned.append(pack.picture("star" if right else "heart"))
        self.creature.play("celebrate")
        paint.clear(self.screen, STAGE_WIDTH, WIDTH)
        self._draw_earned(16)
        cheer = pack.word("game_perfect" if stars == ROUNDS else "game_over")
        yield from self.write(cheer, STAGE_WIDTH, 22, HEIGHT - 8)
        yield _CHEER_FRAMES

    def places(self) -> "Places":
        return [(pad,) + place_of(pad) for pad in range(len(SPOTS))]

    def gesture(self, gesture: int) -> None:
        if meaning_of(gesture)[0] == "menu":
            self.close()

    def below(self, limit: int) -> int:
        self._rolls += 1
        return roll(self._seed, self._rolls) % limit

    def guess(self) -> "Script[int]":
        """A pad, or NOBODY if the player has gone."""
        return self.listen(_PATIENCE)

    def draw_table(self) -> None:
        """All but the pads' pictures."""
        paint.clear(self.screen, STAGE_WIDTH, WIDTH)
        if self.asking:
            paint.draw(self.screen, self._your_turn, STAGE_WIDTH + 30 - self._your_turn[0] // 2, -2)
        else:
            self._draw_earned(3)
        for pad in range(len(SPOTS)):
            x, y = place_of(pad)
            paint.draw(self.screen, self.labels[pad], x - self.labels[pad][0] // 2, y + 8)

    def _draw_earned(self, y: int) -> None:
        for number in range(ROUNDS):
            picture = self._earned[number] if number < len(self._earned) else self._to_earn
            self.centre(picture, STAGE_WIDTH + 15 + 10 * number, y)
