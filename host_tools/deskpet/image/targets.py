"""The microcontroller boards that a pet can be wired to."""

from dataclasses import dataclass, replace
from typing import Literal

from deskpet import DeskpetError

KB = 1024
BOOTSEL = "BOOTSEL (on a MacroPad, the knob)"  # for messages


@dataclass(frozen=True)
class Chip:
    port: Literal["rp2", "esp32"]
    arch: str  # as mpy-cross names it
    uf2_family: int | None = None


@dataclass(frozen=True)
class Target:
    title: str
    chip: Chip
    pins: frozenset[int]
    micropython_board: str
    # Flash below the filesystem. None where the pet runs on stock MicroPython instead of an image.
    image_limit: int | None = None
    has_release: bool = True  # on micropython.org
    fits_as_files: bool = True  # stock MicroPython leaves heap enough for all of the pet's code
    drives_lcd: bool = False  # its firmware includes the drivers of a colour display

    def check_has_image(self) -> int:
        """Its limit."""
        if self.image_limit is None:
            raise DeskpetError(
                f"The {self.title} has no frozen image: it runs the pet on stock MicroPython. "
                "Use `deskpet install`."
            )
        return self.image_limit

    def with_lcd(self) -> "Target":
        return replace(self, drives_lcd=True)


RP2040 = Chip("rp2", "armv6m", 0xE48BFF56)
RP2350 = Chip("rp2", "armv7emsp", 0xE48BFF59)
ESP32_S3 = Chip("esp32", "xtensawin")

_PICO_PINS = frozenset([*range(23), 26, 27, 28])
# Without the strapping pins, USB, and those that flash and PSRAM take.
_S3_PINS = frozenset([1, 2, *range(4, 19), 21, *range(38, 43), 47, 48])

TARGETS = {
    "pico": Target("Raspberry Pi Pico", RP2040, _PICO_PINS, "RPI_PICO", 640 * KB),
    "pico-w": Target(
        *("Raspberry Pi Pico W", RP2040, _PICO_PINS, "RPI_PICO_W", 1200 * KB),
        fits_as_files=False,  # its radio takes 27 KB
    ),
    "pico2": Target("Raspberry Pi Pico 2", RP2350, _PICO_PINS, "RPI_PICO2", 1024 * KB),
    "macropad": Target(
        *("Adafruit MacroPad RP2040", RP2040, frozenset(range(29)), "ADAFRUIT_MACROPAD", 1024 * KB),
        has_release=False,
    ),
    "touch-lcd": Target(
        *("Waveshare RP2040-Touch-LCD-1.69", RP2040, frozenset(range(29)), "WAVESHARE_TOUCH_LCD"),
        image_limit=1024 * KB,
        has_release=False,
        drives_lcd=True,
    ),
    "esp32-s3": Target("ESP32-S3", ESP32_S3, _S3_PINS, "ESP32_GENERIC_S3"),
}
