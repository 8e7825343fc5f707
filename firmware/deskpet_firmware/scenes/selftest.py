"""Test patterns, for finding a dead row, a cropped edge or a deaf pad."""

from ..brain.vocabulary import SPOTS
from ..compat import const
from ..screen import HEIGHT, WIDTH
from ..show import paint
from ..show.presenter import Presenter
from ..show.scene import Scene

PATTERNS = ("white", "checks", "border", "pads")
_SECONDS = const(30)


class SelfTest(Scene):
    name = "selftest"

    def __init__(self, presenter: Presenter, pattern: str, colour: int, hertz: int) -> None:
        self.screen = bytearray(len(presenter.stage.screen))
        self._presenter = presenter
        self._pattern, self._colour, self._hertz = pattern, colour, hertz
        self._seconds_left = _SECONDS

    def frame(self, held: int) -> bool:
        draw(self.screen, self._pattern, held)
        return True

    def cue(self) -> int:
        """Whatever the settings say, since the parts are on trial."""
        self._presenter.lights.force(self._colour)
        self._presenter.force_sound(self._hertz)
        return 0

    def second(self) -> None:
        self._seconds_left -= 1
        if not self._seconds_left:
            self._presenter.close(self.name)


def draw(screen: bytearray, pattern: str, held: int) -> None:
    paint.clear(screen, 0, WIDTH)
    if pattern == "white":
        screen[:] = b"\xff" * len(screen)
    elif pattern == "checks":
        screen[:] = (b"\x0f" * 4 + b"\xf0" * 4) * (len(screen) // 8)
    elif pattern == "border":
        paint.outline(screen, 0, 0, WIDTH - 1, HEIGHT - 1)
        paint.box(screen, 4, 4, 11, 11)  # top left, unless the panel is upside down
    else:
        for spot in range(len(SPOTS)):
            draw_pad = paint.box if held >> spot & 1 else paint.outline
            draw_pad(screen, 4 + spot * 32, 20, 27 + spot * 32, 43)
