"""The shell's parameters, and the room that each part takes in it.

All in millimetres: x runs across from the middle, y back from the face, and z up from the desk.
"""

from dataclasses import dataclass
from typing import NamedTuple

Span = tuple[float, float]


class Box(NamedTuple):
    x: Span
    y: Span
    z: Span

    def grown(self, x: float, y: float, z: float) -> "Box":
        spans = zip(self, (x, y, z), strict=True)
        return Box(*((low - more, high + more) for (low, high), more in spans))


class Screen(NamedTuple):
    """An OLED module with its pins on top. Makers differ by a millimetre, so these are generous."""

    width: float
    height: float
    window_width: float
    window_height: float


SCREENS = {"0.96": Screen(28, 28.5, 24, 13.5), "1.3": Screen(36, 34, 32, 17.5)}

_WINDOW_ABOVE_MIDDLE = 2  # the glass's foot holds the controller, and shows nothing
_PICO_LENGTH, _PICO_WIDTH, _PICO_SOCKET_OVERHANG = 51, 21, 1.3
_PLUG_WIDTH, _PLUG_HEIGHT = 11, 8.5  # the largest moulding that a micro USB plug may have


def around(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


@dataclass(frozen=True)
class Sizes:
    width: float = 68
    depth: float = 64
    height: float = 60
    corner: float = 18
    wall: float = 1.6
    clearance: float = 0.25  # between printed parts, and round what they hold
    screen: Screen = SCREENS["0.96"]

    @property
    def window(self) -> Box:
        middle = self.parts["screen"].z[1] - self.screen.height / 2 + _WINDOW_ABOVE_MIDDLE
        across, up = self.screen.window_width, self.screen.window_height
        return Box(around(0, across), (-1, self.wall + 1), around(middle, up))

    @property
    def parts(self) -> dict[str, Box]:
        """Each with room for the wires that are soldered to it."""
        wall, gap, top = self.wall, self.clearance, self.height - 12
        pico_rear, pico_bed = self.depth - _PICO_SOCKET_OVERHANG - gap, wall + 3
        inside = self.width / 2 - wall - gap
        return {
            "screen": Box(
                around(0, self.screen.width), (wall, wall + 7), (top - self.screen.height, top)
            ),
            "leds": Box(around(0, 53), (wall + 8, wall + 19), (top - 1, top + 3)),
            "pico": Box(
                around(0, _PICO_WIDTH),
                (pico_rear - _PICO_LENGTH, pico_rear),
                (pico_bed, pico_bed + 9),
            ),
            "plug": Box(
                around(0, _PLUG_WIDTH),
                (pico_rear + _PICO_SOCKET_OVERHANG, self.depth + 30),
                around(pico_bed + 2.4, _PLUG_HEIGHT),
            ),
            "mpr121": Box((-inside, -inside + 7), (22, 56), (18, 39)),
            "piezo": Box((inside - 10, inside), (32, 46), (18, 32)),
        }
