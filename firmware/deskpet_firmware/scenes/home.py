"""The pet at home: the scene at the bottom of the stack."""

from ..compat import const
from ..show.presenter import Presenter
from ..show.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_HERTZ_PER_PITCH = const(16)


class Home(Scene):
    """A frame does not allocate, unless a caption is being written or the LEDs change."""

    name = "home"

    def __init__(self, presenter: Presenter, answer_gesture: "Callable[[int], None]") -> None:
        self._presenter = presenter
        self._answer_gesture = answer_gesture
        self.screen = presenter.stage.screen

    def press(self, pads: int) -> None:
        """What the gesture means is not known yet, so it only shows that it noticed."""
        self._presenter.lights.glow()
        self._presenter.stage.actor.glance()

    def gesture(self, gesture: int) -> None:
        self._answer_gesture(gesture)

    def frame(self, held: int) -> bool:
        stage = self._presenter.stage
        self.screen = stage.screen  # a new pack brings a new stage
        return stage.advance()

    def cue(self) -> None:
        presenter = self._presenter
        step = presenter.stage.actor.step
        presenter.lights.advance(step[7] << 16 | step[8] << 8 | step[9])
        presenter.sound(step[10] * _HERTZ_PER_PITCH)

    def is_busy(self) -> bool:
        return self._presenter.stage.is_busy()
