"""Made-up days of commits, and the reactions that a table draws through one."""

from collections.abc import Mapping
from typing import TypeVar

from deskpet.distill.rows import Ranking, Rows, rescaled
from deskpet.distill.run import Run, Tuning, digest
from deskpet_firmware.brain.situation import hour_bucket, nth_bucket

T = TypeVar("T")

# How often each thing happens. These shape the packets of finished runs, so they cannot change.
_COMMITS = dict.fromkeys(range(4, 13), 1)
_FIRST_HOUR = {8: 2, 9: 4, 10: 3, 13: 2, 16: 1, 19: 1}
_MINUTES_BETWEEN = {10: 3, 30: 3, 60: 3, 120: 2}
_TYPES = {"feat": 5, "fix": 5, "refactor": 3, "docs": 2, "test": 2, "chore": 3}
_SIZES = {"tiny": 7, "medium": 11, "huge": 2}
_TEST_HABITS = ({"none": 1}, {"passed": 6, "failed": 2, "none": 2})
_SAME_TYPE_AGAIN = {True: 1, False: 2}


def workday(run: Run, name: str) -> list[str]:
    """The situations of one day, in order. Work comes in runs of a type, and half use tests."""

    def pick(what: str, weights: Mapping[T, int]) -> T:
        return _pick(run, f"{name} {what}", weights)

    tests = _TEST_HABITS[pick("habit", {0: 1, 1: 1})]
    minute = 60 * pick("start", _FIRST_HOUR)
    kind = pick("type", _TYPES)
    day = []
    for nth in range(1, pick("commits", _COMMITS) + 1):
        size, result = pick(f"size {nth}", _SIZES), pick(f"tests {nth}", tests)
        day.append(f"{kind}.{size}.{hour_bucket(minute // 60 % 24)}.{result}.{nth_bucket(nth)}")
        minute = min(minute + pick(f"gap {nth}", _MINUTES_BETWEEN), 28 * 60)  # the day ends by 5
        if not pick(f"again {nth}", _SAME_TYPE_AGAIN):
            kind = pick(f"type {nth}", _TYPES)
    return day


def play(run: Run, name: str, rows: Rows, tuning: Tuning) -> list[str]:
    """The day's reactions. Every tuning has the same luck, so that only the tuning differs."""
    shown: list[str] = []
    for nth, situation in enumerate(workday(run, name)):
        weights = after(shown, sharpened(rows[situation], tuning), tuning)
        shown.append(_pick(run, f"{name} draw {nth}", weights))
    return shown


def sharpened(ranking: Ranking, tuning: Tuning) -> Ranking:
    return rescaled([(reaction, weight**tuning.power) for reaction, weight in ranking.items()])


def after(shown: list[str], ranking: Ranking, tuning: Tuning) -> Ranking:
    """The firmware's recency rule, with the tuning's divisors."""
    weights = dict(ranking)
    for reaction, divisor in zip(reversed(shown), (tuning.last, tuning.earlier), strict=False):
        if reaction in weights:
            weights[reaction] = max(1, weights[reaction] // divisor)
    return weights


def _pick(run: Run, purpose: str, weights: Mapping[T, int]) -> T:
    tickets = [choice for choice, weight in weights.items() for _ in range(weight)]
    luck = int(digest(f"{run.settings.seed} {purpose}")[:8], 16)
    return tickets[luck * len(tickets) >> 32]
