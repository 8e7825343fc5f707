"""What time the pet believes it is. The board has no battery clock; only a host knows for sure."""

from ...compat import const
from .. import fields
from ..situation import day_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DAY = const(1440)
LAST_MINUTE = const(0x20000000)  # in the year 2990; leaves room to add two of them
_LAST_OFFSET = const(1440)


class Clock:
    def __init__(self) -> None:
        # UTC minutes since 1970 once `dated`; until then, minutes lived.
        self.minute = 0
        self.offset = 0
        self.born = 0
        self.dated = False
        # A restart hides how long the power was off, so `minute` is then only a lower bound.
        self._certain = False
        # Minutes lived beyond a clock that was set back. A restart forgets them, or one wrong
        # date far in the future would swallow every absence to come.
        self._ahead = 0

    def advance(self, minutes: int) -> int:
        """Returns how many times the day turned."""
        before = self.minute + self.offset
        self.minute = min(self.minute + minutes, LAST_MINUTE)
        return day_of(self.minute + self.offset) - day_of(before)

    def set(self, utc_minute: int, offset: int) -> int:
        """Returns the minutes not yet lived, and stops that far short for the caller to advance."""
        if not (0 <= utc_minute <= LAST_MINUTE and -_LAST_OFFSET <= offset <= _LAST_OFFSET):
            raise ValueError("'minute' or 'offset' is out of range")
        jump = utc_minute - self.minute
        if not self.dated:
            self.born = min(max(0, self.born + jump), utc_minute)
            jump = 0
        missed = max(0, jump - self._ahead)
        self._ahead = min(max(0, self._ahead - jump), LAST_MINUTE)
        self.minute = utc_minute - missed
        self.offset = offset
        self.dated = self._certain = True
        return missed

    def local_minute(self) -> "int | None":
        return max(0, min(self.minute + self.offset, LAST_MINUTE)) if self._certain else None

    def hour(self) -> "int | None":
        return (self.minute + self.offset) % DAY // 60 if self._certain else None

    def day(self) -> int:
        """Local days since 1970 as far as it knows, or 0 if it was never told."""
        return max(0, self.minute + self.offset) // DAY if self.dated else 0

    def age_days(self) -> int:
        return max(0, self.minute - self.born) // DAY

    def age_by_calendar(self) -> "tuple[int, int]":
        """Whole years since `born`, and the days beyond them."""
        today = _calendar_place((self.minute + self.offset) // DAY)
        return divmod(max(0, today - _calendar_place((self.born + self.offset) // DAY)), 366)

    def dump(self) -> "dict[str, Any]":
        return {
            "minute": self.minute,
            "offset": self.offset,
            "born": self.born,
            "dated": self.dated,
        }

    def load(self, data: "dict[str, Any]") -> None:
        self.minute = fields.integer(data, "minute", 0, LAST_MINUTE)
        self.offset = fields.integer(data, "offset", -_LAST_OFFSET, _LAST_OFFSET)
        self.born = fields.integer(data, "born", 0, LAST_MINUTE)
        self.dated = fields.flag(data, "dated")


def date_of(day: int) -> "tuple[int, int, int]":
    """Year, month and day of the month, from days since 1970."""
    year, days = divmod(_calendar_place(day), 366)
    month = (5 * days + 2) // 153  # from March, months repeat their lengths every five
    return year + month // 10, (month + 2) % 12 + 1, days - (153 * month + 2) // 5 + 1


def _calendar_place(day: int) -> int:
    """A number that is exactly 366 more on the same date a year later.

    Years start on 1 March here, which puts the leap day last, where it shifts no other date.
    """
    day += 719468  # from 1970 back to 1 March of the year 0
    century = (4 * day + 3) // 146097
    day -= century * 146097 // 4
    year = (4 * day + 3) // 1461
    return (century * 100 + year) * 366 + day - year * 1461 // 4
