"""Builds a real board from its wiring: a board.toml, checked on the host and sent as plain data."""

import select
import sys
import time

import machine
from machine import Pin

from ..compat import const
from ..hints import Any, Json
from . import oled
from .board import Board
from .console import Console
from .i2c import I2cBus
from .inputs import Inputs
from .leds import Leds, NoLeds
from .oled_ports import I2cPort, SpiPort
from .piezo import NoPiezo, Piezo
from .system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .board import Display
    from .inputs import Sensor

_I2C_HERTZ = const(400_000)
_SPI_HERTZ = const(4_000_000)  # the SH1106's limit


def assemble(wiring: Json) -> Board:
    """No part is started until its first `probe`."""
    i2c = _i2c(wiring["i2c"]) if "i2c" in wiring else None
    sensors = _sensors(wiring, i2c)
    display: Display
    touch_panel = None
    has_colour = wiring["display"]["chip"] == "st7789"
    if has_colour:
        from .wiring_lcd import colour_parts

        display, touch_panel = colour_parts(wiring, i2c, sensors)
    else:
        display = _oled(wiring["display"], i2c)
    board = Board(
        _system(wiring["name"]),
        _console(),
        display,
        Inputs(sensors),
        _leds(wiring["leds"]) if "leds" in wiring else NoLeds(),
        _piezo(wiring["piezo"]) if "piezo" in wiring else NoPiezo(),
    )
    board.has_colour, board.has_leds = has_colour, "leds" in wiring
    board.touch_panel = touch_panel
    if "qmi8658" in wiring:
        from .wiring_lcd import accelerometer

        board.accelerometer = accelerometer(wiring, i2c)
    return board


def _system(name: str) -> System:
    if sys.platform != "rp2":
        return System(name)
    from .system_rp2 import Rp2System

    return Rp2System(name)


def _console() -> Console:
    readable, writable = select.poll(), select.poll()
    readable.register(sys.stdin, select.POLLIN)
    writable.register(sys.stdout, select.POLLOUT)
    console: Any = Console(sys.stdin.buffer, sys.stdout.buffer, readable, writable)
    try:
        import usb_input
    except ImportError:
        pass  # stock MicroPython
    else:
        console.has_input, console.read_line = usb_input.has_input, usb_input.read_line
    return console  # type: ignore[no-any-return]


def _i2c(i2c: Json) -> I2cBus:
    def open_drain(name: str) -> Any:
        return Pin(i2c[name], Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)

    def start() -> Any:
        return machine.I2C(i2c["bus"], sda=Pin(i2c["sda"]), scl=Pin(i2c["scl"]), freq=_I2C_HERTZ)

    return I2cBus(lambda: (open_drain("sda"), open_drain("scl")), start)


def _oled(display: Json, i2c: Any) -> oled.Oled:
    port = _spi_port(display["spi"]) if "spi" in display else I2cPort(i2c, display["address"])
    chip = oled.SH1106 if display["chip"] == "sh1106" else oled.SSD1306
    return oled.Oled(port, chip, display["flipped"])


def _spi_port(spi: Json) -> SpiPort:
    reset = Pin(spi["reset"], Pin.OUT, value=0)
    time.sleep_ms(1)
    reset(1)
    time.sleep_ms(1)
    bus = machine.SPI(spi["bus"], _SPI_HERTZ, sck=Pin(spi["sck"]), mosi=Pin(spi["mosi"]), miso=None)
    return SpiPort(bus, Pin(spi["cs"], Pin.OUT, value=1), Pin(spi["dc"], Pin.OUT))


def _sensors(wiring: Json, i2c: Any) -> "list[Sensor]":
    """Drivers are imported as needed: on stock MicroPython each one costs RAM."""
    sensors: list[Sensor] = []
    if chip := wiring.get("mpr121"):
        from .mpr121 import Mpr121

        sensors.append(
            Mpr121(i2c, chip["address"], chip["inputs"], chip["threshold"], time.sleep_ms)
        )
    if switches := wiring.get("switches"):
        from .switches import Switches

        level, pull = (1, Pin.PULL_DOWN) if switches["active"] == "high" else (0, Pin.PULL_UP)
        sensors.append(
            Switches({name: Pin(n, Pin.IN, pull) for name, n in switches["inputs"].items()}, level)
        )
    if sys.platform == "esp32" and (touch := wiring.get("touch")):
        from .touch_pins import TouchPins

        inputs = touch["inputs"].items()
        sensors.append(
            TouchPins({name: machine.TouchPad(Pin(n)) for name, n in inputs}, touch["percent"])
        )
    return sensors


def _leds(leds: Json) -> Leds:
    from adafruit_neopixel import NeoPixel

    count: int = leds["count"]

    class AllAlike(NeoPixel):  # type: ignore[misc, unused-ignore]
        """The library takes 0.3 ms a pixel, so it works out one, which is sent for them all."""

        def __len__(self) -> int:
            return count

        def _transmit(self, buffer: bytearray) -> None:
            NeoPixel._transmit(self, bytes(buffer) * count)

    return Leds(AllAlike(leds["pin"], 1, pixel_order=leds["order"]), leds["milliamps"])


def _piezo(piezo: Json) -> Piezo:
    amplifier = Pin(piezo["enable"], Pin.OUT, value=0) if "enable" in piezo else None
    return Piezo(machine.PWM(Pin(piezo["pin"]), duty_u16=0), amplifier)
