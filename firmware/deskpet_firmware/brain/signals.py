"""The work that the owner is waiting on, and the focus timer. None of it is saved."""

from ..compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STATES = ("waiting", "failed", "done", "working")  # the most urgent first
CAPACITY = const(8)
MAX_LABEL = const(24)
MAX_TTL_SECONDS = const(86400)
MAX_FOCUS_MINUTES = const(480)


class Signal:
    def __init__(self, name: str, state: str) -> None:
        self.id = name
        self.state = state
        self.label = ""
        self.seconds_left = self.seconds_shown = 0


class Signals:
    def __init__(self) -> None:
        self.held: list[Signal] = []  # the most urgent first, and among equals the latest
        self.focus_seconds = 0

    def state(self) -> "str | None":
        """The one to show. A focus timer counts as work."""
        return self.held[0].state if self.held else "working" if self.focus_seconds else None

    def jobs(self) -> int:
        jobs = 1 if self.focus_seconds else 0
        for signal in self.held:  # a generator would allocate
            jobs += signal.state == "working"
        return jobs

    def describe(self) -> "dict[str, Any]":
        return {
            "signal": self.state(),
            "signals": [
                {"id": one.id, "state": one.state, "label": one.label, "ttl": one.seconds_left}
                for one in self.held
            ],
            "focus_seconds": self.focus_seconds,
        }

    def set(self, name: str, state: str, label: str, seconds: int) -> bool:
        """True if it is news. The same state again only keeps a signal alive, where it stands."""
        for signal in self.held:
            if signal.id == name and signal.state == state:
                signal.label, signal.seconds_left = label, seconds
                return False
        self.clear(name)
        signal = Signal(name, state)
        signal.label, signal.seconds_left = label, seconds
        ahead = STATES[: STATES.index(state)]
        self.held.insert(sum(other.state in ahead for other in self.held), signal)
        del self.held[CAPACITY:]
        return True

    def clear(self, name: str) -> None:
        self.held = [signal for signal in self.held if signal.id != name]

    def acknowledge(self) -> None:
        """A touch ends the state on show, unless that is work. One not yet shown stays."""
        state = self.state()
        if state and state != "working":
            self.held = [signal for signal in self.held if signal.state != state]

    def second(self) -> bool:
        """True as the focus timer runs out. Allocates only when a signal does."""
        at = len(self.held)
        while at:
            at -= 1
            signal = self.held[at]
            signal.seconds_left -= 1
            if at == 0 and signal.seconds_shown < MAX_TTL_SECONDS:
                signal.seconds_shown += 1
            if signal.seconds_left < 0:
                del self.held[at]
        if not self.focus_seconds:
            return False
        self.focus_seconds -= 1
        return not self.focus_seconds
