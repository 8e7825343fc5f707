"""SSD1306 and SH1106 controllers behind the usual 128x64 module."""

import random
from collections.abc import Callable
from typing import ClassVar

from deskpet.emulator.parts.device import Misuse

WIDTH, ROWS = 128, 8
_MORE_CONTROL_BYTES, _IS_DATA = 0x80, 0x40
_CONTRAST, _MULTIPLEX, _OFFSET, _COM_PINS = 0x81, 0xA8, 0xD3, 0xDA
# Pairs of commands that turn one thing off and on, by the bits in which they differ.
_REMAP, _ALL_LIT, _INVERT, _ON, _REVERSE_SCAN = 0xA0, 0xA4, 0xA6, 0xAE, 0xC0
_SWITCHES = {_REMAP: 1, _ALL_LIT: 1, _INVERT: 1, _ON: 1, _REVERSE_SCAN: 8}
_SETTINGS = {
    _CONTRAST: (0x7F,),
    _MULTIPLEX: (0x3F,),
    _OFFSET: (0,),
    0xD5: (0x80,),
    0xD9: (0x22,),
    _COM_PINS: (0x12,),
    0xDB: (0x20,),
}


class Oled:
    FASTEST_HERTZ = 4_000_000  # on SPI; the SH1106 is the slower
    COLUMNS: ClassVar[int]
    SETTINGS: ClassVar[dict[int, tuple[int, ...]]]  # commands with arguments, and reset values
    PUMP_ON: ClassVar[tuple[int, int]]

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.power_on()

    def power_on(self) -> None:
        self._ram = bytearray(random.Random(0).randbytes(ROWS * self.COLUMNS))
        self._settings = dict(self.SETTINGS)
        self._switched = dict.fromkeys(_SWITCHES, False)
        self._row = self._column = self._start_line = 0
        self._unfinished: list[int] = []
        self._control: int | None = None

    @property
    def brightness(self) -> int:
        """The contrast setting, or 0 while the panel is dark."""
        return self._settings[_CONTRAST][0] if self._lit else 0

    @property
    def screen(self) -> bytes:
        """What someone facing the module sees: 8 rows of 128 column bytes, bit 0 on top."""
        if not self._lit:
            return bytes(WIDTH * ROWS)
        if self._settings[_MULTIPLEX] != (0x3F,) or self._settings[_COM_PINS] != (0x12,):
            raise Misuse("the multiplex ratio or COM pins do not suit a 128x64 panel")
        margin = (self.COLUMNS - WIDTH) // 2
        columns = [self._seen(margin + x) for x in range(WIDTH)]
        if not self._switched[_REMAP]:
            columns.reverse()
        return bytes(column >> 8 * row & 0xFF for row in range(ROWS) for column in columns)

    def _seen(self, column: int) -> int:
        bits = int.from_bytes(self._ram[column :: self.COLUMNS], "little")
        scroll = (self._start_line + self._settings[_OFFSET][0]) % 64
        bits = (bits | bits << 64) >> scroll & (1 << 64) - 1
        if not self._switched[_REVERSE_SCAN]:
            bits = int(f"{bits:064b}"[::-1], 2)
        if self._switched[_ALL_LIT]:
            return -1
        return ~bits if self._switched[_INVERT] else bits

    @property
    def _lit(self) -> bool:
        command, value = self.PUMP_ON
        return self._switched[_ON] and self._settings[command] == (value,)

    def start(self) -> None:
        self._control = None

    def write(self, byte: int) -> None:
        control = self._control
        if control is None:
            if byte & ~(_MORE_CONTROL_BYTES | _IS_DATA):
                raise Misuse(f"{byte:#04x} is not a control byte")
            self._control = byte
            return
        if control & _MORE_CONTROL_BYTES:
            self._control = None
        self.receive(byte, is_data=bool(control & _IS_DATA))

    def read(self) -> int:
        raise Misuse("an SSD1306 cannot be read over a serial bus")

    def transfer(self, data: bytes, *, is_data: bool) -> None:
        for byte in data:
            self.receive(byte, is_data=is_data)

    def receive(self, byte: int, *, is_data: bool) -> None:
        """One byte as SPI delivers it, or as I2C does once the control bytes are stripped."""
        if is_data:
            self._store(byte)
        elif self._unfinished or byte in self._settings:
            self._unfinished.append(byte)
            command, *arguments = self._unfinished
            if len(arguments) == len(self._settings[command]):
                self._unfinished = []
                self._set(command, tuple(arguments))
        else:
            self._obey(byte)

    def _store(self, byte: int) -> None:
        if self._column >= self.COLUMNS:
            raise Misuse("pixels were written past the end of a row")
        at = self._row * self.COLUMNS + self._column
        changed = self._ram[at] != byte
        self._ram[at] = byte
        self._advance()
        if changed and self._lit:
            self.on_change()

    def _advance(self) -> None:
        self._column += 1

    def _set(self, command: int, arguments: tuple[int, ...]) -> None:
        self._settings[command] = arguments

    def _obey(self, command: int) -> None:
        if command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif 0x40 <= command < 0x80:
            self._start_line = command - 0x40
        elif 0xB0 <= command < 0xB0 + ROWS:
            self._row = command - 0xB0
        else:
            self._switch(command)

    def _switch(self, command: int) -> None:
        for switch, bit in _SWITCHES.items():
            if command & ~bit == switch:
                was_lit = self._lit
                self._switched[switch] = command != switch
                if self._lit != was_lit:
                    self.on_change()
                return
        raise Misuse(f"{type(self).__name__} has no command {command:#04x}")


class Sh1106(Oled):
    COLUMNS = 132
    SETTINGS = _SETTINGS | {0xAD: (0x8B,)}
    PUMP_ON = (0xAD, 0x8B)

    def _set(self, command: int, arguments: tuple[int, ...]) -> None:
        if command == self.PUMP_ON[0] and self._switched[_ON]:
            raise Misuse("the DC-DC converter may be switched only while the panel is off")
        super()._set(command, arguments)


class Ssd1306(Oled):
    _MODE, _COLUMN_RANGE, _ROW_RANGE = 0x20, 0x21, 0x22
    _HORIZONTAL, _PAGED = (0,), (2,)

    COLUMNS = 128
    SETTINGS = _SETTINGS | {
        0x8D: (0x10,),
        _MODE: _PAGED,
        _COLUMN_RANGE: (0, 127),
        _ROW_RANGE: (0, 7),
    }
    PUMP_ON = (0x8D, 0x14)

    def _set(self, command: int, arguments: tuple[int, ...]) -> None:
        super()._set(command, arguments)
        if command == self._MODE and arguments not in (self._HORIZONTAL, self._PAGED):
            raise Misuse("vertical addressing is not modelled")
        if command == self._COLUMN_RANGE:
            self._column = arguments[0]
        elif command == self._ROW_RANGE:
            self._row = arguments[0]

    def _advance(self) -> None:
        left, right = self._settings[self._COLUMN_RANGE]
        top, bottom = self._settings[self._ROW_RANGE]
        self._column += 1
        if self._settings[self._MODE] == self._HORIZONTAL and self._column > right:
            self._column = left
            self._row = top if self._row == bottom else self._row + 1


CHIPS: dict[str, type[Oled]] = {"ssd1306": Ssd1306, "sh1106": Sh1106}
