"""The ST7789 and its backlight. It is drawn in cells of 2x2 pixels, with 12 bits to a pixel.

The panel lies on its side, so the chip's rows are our columns, and an area fills column by column.
"""

from ..compat import const, micropython, ptr8
from .oled_ports import prefixes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .buses import Pin, Pwm, Spi

CELL_BYTES = const(6)
BUFFER_BYTES = const(3072)
_STEP = const(96)  # a transfer is a multiple of this
# The chip's memory, in cells. A smaller panel shows the middle of it, and so does the picture.
_ACROSS = const(160)
_DOWN = const(120)
_PICTURE_LEFT = const(16)
_PICTURE_TOP = const(28)

_SLEEP_OUT = b"\x11"
_NORMAL_MODE = b"\x13"
_INVERSION_OFF = b"\x20"
_INVERSION_ON = b"\x21"
_DISPLAY_ON = b"\x29"
_COLUMNS = b"\x2a"
_ROWS = b"\x2b"
_WRITE_MEMORY = b"\x2c"
_ADDRESS_ORDER = b"\x36"
_PIXEL_FORMAT = b"\x3a"

# Each is one more than the chip needs, since `sleep_ms` may fall short by that.
_PULSE_MS = const(2)
_RESET_MS = const(121)
_WAKE_MS = const(6)
_LEAST_DUTY = const(510)


@micropython.viper
def _put_span(into: ptr8, first_cell: int, cells: int) -> object:
    first = first_cell << 1
    last = first + (cells << 1) - 1
    into[0] = first >> 8
    into[1] = first & 0xFF
    into[2] = last >> 8
    into[3] = last & 0xFF
    return None


class St7789:
    def __init__(
        self,
        bus: "Spi",
        pins: "tuple[Pin, Pin, Pin]",
        backlight: "Pwm | None",
        flipped: bool,
        inverted: bool,
        sleep_ms: "Callable[[int], None]",
    ) -> None:
        """`pins` are chip select, data/command and reset."""
        self.buffer = bytearray(BUFFER_BYTES)
        self._prefixes = prefixes(self.buffer, 0, _STEP)
        self._bus = bus
        self._select, self._is_data, self._reset = pins
        self._backlight = backlight
        self._order = b"\x80" if flipped else b"\x40"
        self._inversion = _INVERSION_ON if inverted else _INVERSION_OFF
        self._sleep_ms = sleep_ms
        self._span = bytearray(4)

    def start(self) -> None:
        """Leaves the whole panel black."""
        self._reset(0)
        self._sleep_ms(_PULSE_MS)
        self._reset(1)
        self._sleep_ms(_RESET_MS)
        self._command(_SLEEP_OUT, b"")
        self._sleep_ms(_WAKE_MS)
        self._command(_PIXEL_FORMAT, b"\x53")
        self._command(_ADDRESS_ORDER, self._order)
        self._command(self._inversion, b"")
        self._command(_NORMAL_MODE, b"")
        self.buffer[:] = bytes(BUFFER_BYTES)
        self.begin_area(-_PICTURE_LEFT, -_PICTURE_TOP, _ACROSS, _DOWN)
        for left in range(_ACROSS * _DOWN * CELL_BYTES, 0, -BUFFER_BYTES):
            self.send(min(left, BUFFER_BYTES))
        self._command(_DISPLAY_ON, b"")

    def set_backlight(self, level: int) -> None:
        """0-255. The duty goes with its square, as the eye does."""
        if self._backlight is not None:
            self._backlight.duty_u16(level * level + _LEAST_DUTY if level else 0)

    @micropython.native
    def begin_area(self, left: int, top: int, width: int, height: int) -> None:
        """In cells, from the picture's top left."""
        span = self._span
        _put_span(span, top + _PICTURE_TOP, height)
        self._command(_COLUMNS, span)
        _put_span(span, left + _PICTURE_LEFT, width)
        self._command(_ROWS, span)
        self._command(_WRITE_MEMORY, b"")

    @micropython.native
    def send(self, count: int) -> None:
        """The next of the area, from the start of `buffer`."""
        self._bus.write(self._prefixes[count // _STEP])

    @micropython.native
    def _command(self, command: bytes, arguments: "bytes | bytearray") -> None:
        """The chip stays selected until the next one, so that pixels can follow."""
        self._select(1)
        self._is_data(0)
        self._select(0)
        self._bus.write(command)
        self._is_data(1)
        if arguments:
            self._bus.write(arguments)
