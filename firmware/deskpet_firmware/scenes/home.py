"""The pet at home: the scene at the bottom of the stack."""

from ..show.presenter import Presenter
from ..show.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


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

    def cue(self) -> int:
        presenter = self._presenter
        actor, lights = presenter.stage.actor, presenter.lights
        signalling = presenter.signal_light and not actor.is_playing()
        light = presenter.signal_light if signalling else actor.light
        presenter.sound(0 if signalling else actor.hertz)
        if lights.has_reached(light):
            return actor.still_frames
        lights.advance(light)
        return 0

    def skip(self, frames: int) -> None:
        self._presenter.stage.actor.still_frames -= frames

    def is_busy(self) -> bool:
        return self._presenter.stage.is_busy()
