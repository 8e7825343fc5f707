"""Commits that come close together get one reaction, and a tally of the rest."""

from .policy import BURST_SECONDS


class Burst:
    def __init__(self) -> None:
        self._seconds_left = self._rest = 0
        self._answered = False

    def join(self, shown: bool) -> bool:
        """Count a commit in; true if it is the one to get the reaction."""
        self._seconds_left = BURST_SECONDS
        if shown and not self._answered:
            self._answered = True
            return True
        self._rest += 1
        return False

    def tally(self) -> int:
        """A backlog's silent commits show only once its last has come."""
        return self._rest if self._answered else 0

    def end(self) -> None:
        self._seconds_left = self._rest = 0
        self._answered = False

    def second(self) -> None:
        if self._seconds_left > 1:
            self._seconds_left -= 1
        elif self._seconds_left:
            self.end()
