"""What the models have in common."""

from collections.abc import Callable
from typing import Protocol


class Misuse(AssertionError):
    """A driver did something that the part's datasheet does not allow."""


class NoAnswer(OSError):
    """A part does not acknowledge its address."""


class ResetPin:
    """Active low. A pulse shorter than `least_ms` does nothing."""

    def __init__(
        self, least_ms: float, now_ms: Callable[[], float], restart: Callable[[float], None]
    ) -> None:
        self.held_since: float | None = None
        self._least_ms = least_ms
        self._now_ms = now_ms
        self._restart = restart

    def __call__(self, high: bool) -> None:
        now = self._now_ms()
        if not high and self.held_since is None:
            self.held_since = now
        elif high and self.held_since is not None:
            if now - self.held_since >= self._least_ms:
                self._restart(now)
            self.held_since = None


class SpiDevice(Protocol):
    FASTEST_HERTZ: int

    def transfer(self, data: bytes, *, is_data: bool) -> None: ...


class I2cDevice(Protocol):
    def power_on(self) -> None: ...

    def start(self) -> None:
        """A start condition with this device's address. May raise NoAnswer."""

    def write(self, byte: int) -> None: ...

    def read(self) -> int: ...
