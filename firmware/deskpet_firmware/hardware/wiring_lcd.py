"""Builds the parts of a board with a colour display."""

import sys
import time

import machine
from machine import Pin

from ..compat import const
from ..hints import Any, Json
from .cst816 import Cst816
from .lcd import Lcd
from .qmi8658 import Qmi8658
from .st7789 import St7789, Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .inputs import Sensor

_BACKLIGHT_HERTZ = const(25_000)  # beyond hearing


def colour_parts(wiring: Json, i2c: Any, sensors: "list[Sensor]") -> tuple[Lcd, Cst816 | None]:
    """A touch panel joins the sensors."""
    lcd = _display(wiring["display"])
    if "cst816" not in wiring:
        return lcd, None
    panel = _touch_panel(wiring["cst816"], wiring["display"], i2c)
    sensors.append(panel)
    return lcd, panel


def accelerometer(wiring: Json, i2c: Any) -> Qmi8658:
    chip = wiring["qmi8658"]
    return Qmi8658(i2c, chip["address"], chip["axes"], wiring["display"]["flipped"])


def _display(display: Json) -> Lcd:
    if sys.platform == "rp2":
        # MicroPython clocks the peripherals at 48 MHz, from which SPI gets 24 at most.
        machine.freq(machine.freq(), machine.freq())  # type: ignore[call-overload, unused-ignore]
    spi = display["spi"]
    sck, mosi = Pin(spi["sck"]), Pin(spi["mosi"])
    bus = machine.SPI(spi["bus"], display["hertz"], sck=sck, mosi=mosi, miso=None)
    select, is_data, reset = (Pin(spi[name], Pin.OUT, value=1) for name in ("cs", "dc", "reset"))
    writer: Any = Writer(bus, select, is_data)
    if sys.platform == "rp2":
        import st7789_dma  # type: ignore[import-not-found]

        st7789_dma.start(spi["bus"], spi["cs"], spi["dc"])
        writer.write_area, writer.wait = st7789_dma.write_area, st7789_dma.wait
    backlight = None
    if "backlight" in display:
        backlight = machine.PWM(Pin(display["backlight"]), freq=_BACKLIGHT_HERTZ, duty_u16=0)
    return Lcd(St7789(writer, reset, backlight, display, time))


def _touch_panel(panel: Json, display: Json, i2c: Any) -> Cst816:
    reset = Pin(panel["reset"], Pin.OUT, value=1)
    chip = Cst816(i2c, reset, display["width"], display["flipped"], time)
    # On an RP2 a soft handler would not run until the loop had stopped dozing.
    options: Json = {"hard": True} if sys.platform == "rp2" else {}
    Pin(panel["interrupt"], Pin.IN, Pin.PULL_UP).irq(chip.interrupt, Pin.IRQ_FALLING, **options)
    return chip
