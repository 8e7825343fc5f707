"""The interface of whatever has the pads and the screen."""


class Scene:
    """Scenes lie on the presenter's stack, and only the top one is called.

    Each has a `screen` of its own, so the one beneath is as it was when it comes back.
    """

    name = ""
    screen: bytearray

    def press(self, pads: int) -> None:
        """These inputs were just touched, a bit for each by its position in INPUTS."""

    def gesture(self, gesture: int) -> None:
        """A gesture that began in this scene is complete."""

    def frame(self, held: int) -> bool:
        """Draw the next frame; true if `screen` changed."""
        return False

    def cue(self) -> None:
        """Set the light and the sound for that frame. The pixels have gone first."""

    def second(self) -> None:
        """A second has passed."""

    def is_busy(self) -> bool:
        """While it is, the display stays on and the pet starts nothing unprompted."""
        return True
