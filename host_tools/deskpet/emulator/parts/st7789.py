"""An ST7789V behind a panel of 240 by 280 or 320 pixels, which lies on its side."""

import random
from collections.abc import Callable

from PIL import Image, ImageChops

from deskpet.emulator.parts.device import Misuse, ResetPin
from deskpet.emulator.parts.oled import ROWS, WIDTH

_COLUMNS, _LINES, _RGB = 240, 320, 3
_SLEEP_OUT, _NORMAL, _INVERSION_OFF, _INVERSION_ON, _OFF, _ON = 0x11, 0x13, 0x20, 0x21, 0x28, 0x29
_COLUMN_RANGE, _LINE_RANGE, _WRITE, _ORDER, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_ARGUMENTS = {_COLUMN_RANGE: 4, _LINE_RANGE: 4, _ORDER: 1, _FORMAT: 1}
_LINES_REVERSED, _COLUMNS_REVERSED = 0x80, 0x40
_TWELVE_BITS, _EIGHTEEN_BITS = 3, 6
_SETTLE_MS, _RESET_TO_WAKE_MS, _LEAST_RESET_MS = 5, 120, 0.01
_FROM_HEX = bytes.maketrans(b"0123456789abcdef", bytes(range(0, 256, 17)))


class St7789:
    FASTEST_HERTZ = 62_500_000

    def __init__(self, width: int, inverted: bool, now_ms: Callable[[], float]) -> None:
        """An `inverted` panel, as IPS ones are, shows a negative until inversion is on."""
        self.on_change: Callable[[], None] = lambda: None
        self.backlight: Callable[[], float] = lambda: 1.0
        self._width = width
        self._negative = inverted
        self._now_ms = now_ms
        self.power_on()

    def power_on(self) -> None:
        self._ram = bytearray(random.Random(0).randbytes(_COLUMNS * _LINES * _RGB))
        self.set_reset = ResetPin(_LEAST_RESET_MS, self._now_ms, self._restart)
        self._restart(0)

    def _restart(self, now_ms: float) -> None:
        self._reset_at = self._busy_since = now_ms
        self._awake = self._on = self._inverting = False
        self._order, self._format = 0, _EIGHTEEN_BITS
        self._ranges = {_COLUMN_RANGE: range(_COLUMNS), _LINE_RANGE: range(_LINES)}
        self._command: int | None = None
        self._unfinished = b""
        self._written = 0

    @property
    def brightness(self) -> int:
        """The backlight's duty out of 255, or 0 while the panel is dark."""
        return round(255 * self.backlight()) if self._awake and self._on else 0

    @property
    def picture(self) -> Image.Image:
        """What someone facing the panel sees, were a lit backlight at its brightest."""
        if not self.brightness:
            return Image.new("RGB", (self._width, _COLUMNS))
        margin = (_LINES - self._width) // 2
        seen = Image.frombytes("RGB", (_COLUMNS, _LINES), bytes(self._ram))
        seen = seen.crop((0, margin, _COLUMNS, _LINES - margin))
        seen = seen.transpose(Image.Transpose.ROTATE_90)
        return seen if self._inverting == self._negative else ImageChops.invert(seen)

    @property
    def screen(self) -> bytes:
        """The middle of that at half the size, in the form of an OLED's."""
        left, top = self._width // 2 - WIDTH, _COLUMNS // 2 - 8 * ROWS
        box = left, top, left + 2 * WIDTH, top + 16 * ROWS
        small = self.picture.resize((WIDTH, 8 * ROWS), Image.Resampling.NEAREST, box)
        lit = small.convert("L").point([0] + [255] * 255, "1")
        columns = lit.transpose(Image.Transpose.ROTATE_270).tobytes()
        return b"".join(columns[row::ROWS] for row in reversed(range(ROWS)))

    def transfer(self, data: bytes, *, is_data: bool) -> None:
        if not is_data:
            for command in data:
                self._begin(command)
        elif self._command == _WRITE:
            self._store(data)
        else:
            self._take_arguments(data)

    def _begin(self, command: int) -> None:
        now = self._now_ms()
        if now - self._busy_since < _SETTLE_MS:
            raise Misuse("a command came within 5 ms of a reset or of waking")
        if self._unfinished or self._command in _ARGUMENTS:
            raise Misuse("a command or a pixel was cut short")
        self._command, self._written = command, 0
        if command == _SLEEP_OUT:
            if now - self._reset_at < _RESET_TO_WAKE_MS:
                raise Misuse("it was woken within 120 ms of a reset")
            self._awake, self._busy_since = True, now
        elif command in (_OFF, _ON):
            self._on = command == _ON
        elif command in (_INVERSION_OFF, _INVERSION_ON):
            self._inverting = command == _INVERSION_ON
        elif command not in (_NORMAL, _WRITE, *_ARGUMENTS):
            raise Misuse(f"command {command:#04x} is not modelled")

    def _take_arguments(self, data: bytes) -> None:
        command, arguments = self._command or 0, self._unfinished + data
        if len(arguments) > _ARGUMENTS.get(command, 0):
            raise Misuse("data came that no command had asked for")
        self._unfinished = arguments
        if len(arguments) < _ARGUMENTS[command]:
            return
        self._command, self._unfinished = None, b""
        if command == _FORMAT:
            self._format = arguments[0] & 7
        elif command == _ORDER:
            if arguments[0] & ~(_LINES_REVERSED | _COLUMNS_REVERSED):
                raise Misuse("of the address orders, only the two mirrorings are modelled")
            self._order = arguments[0]
        else:
            first, last = int.from_bytes(arguments[:2]), int.from_bytes(arguments[2:])
            if not first <= last < (_COLUMNS if command == _COLUMN_RANGE else _LINES):
                raise Misuse(f"the memory has no range from {first} to {last}")
            self._ranges[command] = range(first, last + 1)

    def _store(self, data: bytes) -> None:
        if self._format != _TWELVE_BITS:
            raise Misuse("only 12-bit pixels are modelled")
        data = self._unfinished + data
        whole = len(data) - len(data) % 3  # three bytes hold two pixels
        self._unfinished = data[whole:]
        pixels = data[:whole].hex().encode().translate(_FROM_HEX)
        columns, lines = self._ranges[_COLUMN_RANGE], self._ranges[_LINE_RANGE]
        if self._written + len(pixels) // _RGB > len(columns) * len(lines):
            raise Misuse("pixels were written past the end of the window")
        changed = False
        while pixels:
            line, column = divmod(self._written, len(columns))
            count = min(len(columns) - column, len(pixels) // _RGB)
            changed |= self._put(lines[line], columns[column], pixels[: count * _RGB])
            pixels = pixels[count * _RGB :]
            self._written += count
        if changed and self.brightness:
            self.on_change()

    def _put(self, line: int, column: int, pixels: bytes) -> bool:
        if self._order & _LINES_REVERSED:
            line = _LINES - 1 - line
        if self._order & _COLUMNS_REVERSED:
            column = _COLUMNS - column - len(pixels) // _RGB
            mirrored = bytearray(pixels[::-1])
            mirrored[::_RGB], mirrored[2::_RGB] = mirrored[2::_RGB], mirrored[::_RGB]
            pixels = bytes(mirrored)
        start = (line * _COLUMNS + column) * _RGB
        before = self._ram[start : start + len(pixels)]
        self._ram[start : start + len(pixels)] = pixels
        return before != pixels
