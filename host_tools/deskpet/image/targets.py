"""The microcontroller boards that a pet can be wired to."""

from dataclasses import dataclass
from typing import Literal

KB = 1024
MB = 1024 * KB
BOOTSEL = "BOOTSEL (on a MacroPad, the knob)"  # for messages


@dataclass(frozen=True)
class Chip:
    name: str
    port: Literal["rp2", "esp32"]
    arch: str  # as mpy-cross names it
    micropython_board: str
    uf2_family: int | None = None


@dataclass(frozen=True)
class Target:
    title: str
    chip: Chip
    pins: frozenset[int]
    # Its place in flash, above the image. To move it would lose the files of every such pet.
    filesystem: range = range(0)

    @property
    def has_room_for_colours(self) -> bool:
        """In its built-in pack. They take about 400 KB."""
        return not self.filesystem or self.filesystem.start >= MB


RP2040 = Chip("RP2040", "rp2", "armv6m", "RPI_PICO", 0xE48BFF56)
RP2350 = Chip("RP2350", "rp2", "armv7emsp", "RPI_PICO2", 0xE48BFF59)
ESP32_S3 = Chip("ESP32S3", "esp32", "xtensawin", "ESP32_GENERIC_S3")
CHIPS = (RP2040, RP2350, ESP32_S3)

_PICO_PINS = frozenset([*range(23), 26, 27, 28])
_RP2040_PINS = frozenset(range(29))
# Without the strapping pins, USB, and those that flash and PSRAM take.
_S3_PINS = frozenset([1, 2, *range(4, 19), 21, *range(38, 43), 47, 48])

TARGETS = {
    "pico": Target("Raspberry Pi Pico", RP2040, _PICO_PINS, range(640 * KB, 2 * MB)),
    "pico-w": Target("Raspberry Pi Pico W", RP2040, _PICO_PINS, range(1200 * KB, 2 * MB)),
    "pico2": Target("Raspberry Pi Pico 2", RP2350, _PICO_PINS, range(MB, 4 * MB)),
    "macropad": Target("Adafruit MacroPad RP2040", RP2040, _RP2040_PINS, range(MB, 8 * MB)),
    "touch-lcd": Target(
        "Waveshare RP2040-Touch-LCD-1.69", RP2040, _RP2040_PINS, range(MB, 16 * MB)
    ),
    "esp32-s3": Target("ESP32-S3", ESP32_S3, _S3_PINS),
}
