"""Chips, boards and versions, from the names that boards give them."""

import re

from deskpet.image.targets import ESP32_S3, RP2040, RP2350, Chip

CHIP_NAMES = {RP2040: "RP2040", RP2350: "RP2350", ESP32_S3: "ESP32S3"}
# `os.uname().machine`, which is also in the image, and the target that it belongs to.
MACHINES = {
    "Raspberry Pi Pico with RP2040": "pico",
    "Raspberry Pi Pico W with RP2040": "pico-w",
    "Raspberry Pi Pico2 with RP2350": "pico2",
    "Adafruit MacroPad RP2040 with RP2040": "macropad",
    "Waveshare RP2040-Touch-LCD-1.69 with RP2040": "touch-lcd",
    "Generic ESP32S3 module with ESP32S3": "esp32-s3",
    "Generic ESP32S3 module with Octal-SPIRAM with ESP32S3": "esp32-s3",
}
BOOTLOADERS = {"RPI-RP2": RP2040, "RP2350": RP2350}


def chip_of(machine: str) -> Chip | None:
    named = _spelt_as_before(machine).rpartition(" with ")[2]
    return next((chip for chip, name in CHIP_NAMES.items() if named.startswith(name)), None)


def target_name_of(machine: str) -> str | None:
    return MACHINES.get(_spelt_as_before(machine))


def _spelt_as_before(machine: str) -> str:
    return machine.replace("ESP32-S3", "ESP32S3")  # MicroPython added the hyphen after 1.28


def is_newer(version: str, than: str) -> bool:
    first, second = ([int(part) for part in re.findall(r"\d+", text)] for text in (version, than))
    return first > second
