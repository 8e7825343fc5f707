"""What the models have in common."""

from typing import Protocol


class Misuse(AssertionError):
    """A driver did something that the part's datasheet does not allow."""


class I2cDevice(Protocol):
    def power_on(self) -> None: ...

    def start(self) -> None:
        """A start condition with this device's address."""

    def write(self, byte: int) -> None: ...

    def read(self) -> int: ...
