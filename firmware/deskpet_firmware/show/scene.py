"""The interface of whatever has the pads and the screen."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Places = Sequence[tuple[int, int, int]]  # a pad, x and y


class Scene:
    """Scenes lie on the presenter's stack, and only the top one is called.

    Each has a `screen` of its own, so the one beneath is as it was when it comes back.
    """

    name = ""
    screen: bytearray

    def press(self, pads: int) -> None:
        """These inputs were just touched, a bit for each by its position in INPUTS."""

    def places(self) -> "Places":
        """Where the pads are on a touch screen. A finger gets the nearest."""
        return (0, 16, 32), (1, 48, 32), (2, 80, 32), (3, 112, 32)

    def gesture(self, gesture: int) -> None:
        """A gesture that began in this scene is complete."""

    def frame(self, held: int) -> bool:
        """Draw the next frame; true if `screen` changed."""
        return False

    def cue(self) -> int:
        """Set the light and the sound, after the pixels. Returns how many frames will be alike."""
        return 0

    def skip(self, frames: int) -> None:
        """So many of those frames have been slept through."""

    def second(self) -> None:
        """A second has passed."""

    def is_busy(self) -> bool:
        """While it is, the display stays on and the pet starts nothing unprompted."""
        return True
