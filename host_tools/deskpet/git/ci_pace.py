"""One pace for all that this computer asks GitHub, however many pushes are being followed."""

import time
from pathlib import Path

from deskpet.git import records
from deskpet.storage.locks import locked

GAP_SECONDS = 5  # so at most 720 requests an hour

_LONGEST_HOLD_SECONDS = 2 * 60 * 60  # GitHub's limits are by the hour: the clock was set back


def take_turn() -> bool:
    """Whether a request may be made now."""
    with locked(_file().with_suffix(".lock")):
        if is_free := _not_before() <= time.time():
            records.write(_file(), not_before=time.time() + GAP_SECONDS)
        return is_free


def hold_off(until: float) -> None:
    with locked(_file().with_suffix(".lock")):
        if until > _not_before():
            records.write(_file(), not_before=float(until))


def _not_before() -> float:
    pace = records.read(_file(), not_before=float)
    if pace is None or pace["not_before"] > time.time() + _LONGEST_HOLD_SECONDS:
        return 0
    return float(pace["not_before"])


def _file() -> Path:
    return records.folder("ci") / "pace.json"
