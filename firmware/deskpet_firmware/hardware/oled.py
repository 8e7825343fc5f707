"""SSD1306 and SH1106 panels. Both are driven in page mode, and sent only the bytes that changed."""

from ..compat import const, micropython, ptr8, ptr32
from ..screen import ROWS, SIZE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .oled_ports import I2cPort, SpiPort

_GAP = const(20)  # unchanged bytes that cost as much to send as starting another transfer

_OFF = const(0xAE)
_ON = const(0xAF)
_CONTRAST = const(0x81)

_SETUP = (
    b"\xd5\x80"  # clock
    b"\xa8\x3f"  # 64 lines
    b"\xd3\x00\x40"  # no vertical offset
    b"\xda\x12"  # alternate COM pins
    b"\xa4\xa6"  # show the RAM, not inverted
)
_UPRIGHT = b"\xa1\xc8"
_FLIPPED = b"\xa0\xc0"

# What a chip takes only while the panel is off, the rest of its own set-up, and the RAM column
# under the panel's left edge.
SSD1306 = (b"", b"\x20\x02\x8d\x14", 0)  # page addressing, charge pump on
SH1106 = (b"\xad\x8b", b"", 2)  # DC-DC converter on, as it also is after a loss of power


# Screens are compared four bytes at a time, so a run begins and ends on a multiple of four.
@micropython.viper
def next_change(screen: object, shadow: object, start: int) -> int:
    new = ptr32(screen)
    old = ptr32(shadow)
    word = start >> 2
    words = int(SIZE) >> 2
    while word < words and new[word] == old[word]:
        word += 1
    return word << 2


@micropython.viper
def run_end(screen: object, shadow: object, start: int) -> int:
    """Where the changes from `start` stop for the rest of the row, or for a gap worth skipping."""
    new = ptr32(screen)
    old = ptr32(shadow)
    row_end = (start | (int(WIDTH) - 1)) + 1
    end = at = start + 4
    while at < row_end and at - end < _GAP:
        if new[at >> 2] != old[at >> 2]:
            end = at + 4
        at += 4
    return end


@micropython.viper
def _take(screen: ptr8, shadow: ptr8, pixels: ptr8, start: int, end: int) -> int:
    """Copy a run to the shadow and to the port's buffer, and return its length."""
    at = start
    while at < end:
        pixels[at - start] = shadow[at] = screen[at]
        at += 1
    return end - start


class Oled:
    def __init__(
        self, port: "I2cPort | SpiPort", chip: "tuple[bytes, bytes, int]", flipped: bool
    ) -> None:
        self.present = False
        self._port = port
        while_off, setup, self._left = chip
        self._first_setup = bytes((_OFF,)) + while_off
        self._setup = _SETUP + setup + (_FLIPPED if flipped else _UPRIGHT)
        self._power = bytearray((_CONTRAST, 0x7F, _ON))
        self._shadow = bytearray(SIZE)  # what the panel shows, or will when it is back
        self._refreshed_row = 0

    def probe(self) -> None:
        # A panel can lose power without failing a transfer, and on SPI none ever fails.
        # So one that seems well is also set up again, and repainted a row at a time.
        returning = not self.present
        self.present = True
        if returning:
            self._port.free()
            self._command(self._first_setup)
        self._command(self._setup)
        for _ in range(ROWS if returning else 1):
            self._refreshed_row = (self._refreshed_row + 1) % ROWS
            start = self._refreshed_row * WIDTH
            self._paint(self._shadow, start, start + WIDTH)
        self._command(self._power)

    @micropython.native
    def show(self, screen: bytearray, between: "Callable[[], bool]") -> bool:
        shadow = self._shadow
        start = next_change(screen, shadow, 0)
        while start < SIZE:
            row = start // WIDTH
            end = run_end(screen, shadow, start)
            self._paint(screen, start, end)
            start = next_change(screen, shadow, end)
            if start // WIDTH != row and between():
                return start < SIZE
        return False

    def set_brightness(self, level: int) -> None:
        self._power[1] = level
        self._power[2] = _ON if level else _OFF
        self._command(self._power)

    @micropython.native
    def _paint(self, screen: bytearray, start: int, end: int) -> None:
        count = _take(screen, self._shadow, self._port.pixels, start, end)
        if self.present:
            try:
                self._port.send_pixels(start // WIDTH, start % WIDTH + self._left, count)
            except OSError:
                self.present = False

    def _command(self, commands: "bytes | bytearray") -> None:
        if self.present:
            try:
                self._port.send_commands(commands)
            except OSError:
                self.present = False
