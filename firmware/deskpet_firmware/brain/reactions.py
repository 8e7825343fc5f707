"""Draws the reaction to a commit, and a line for it."""

from ..compat import const, micropython, ptr8
from ..pack import layout
from ..pack.layout import RANK_POOL, RANK_SIZE, RANK_WEIGHT, RECENT_LINES, ROW_SIZE
from ..pack.reader import NO_LINE, Pack, offset_in
from .dice import roll
from .policy import EARLIER_REACTION_DIVISOR, LAST_REACTION_DIVISOR
from .vocabulary import REACTIONS

_NO_REACTION = const(0xFF)
_KNOWN = len(REACTIONS)
_NOD = REACTIONS.index("nod")


@micropython.viper
def _weigh(row: ptr8, last: int, earlier: int) -> int:
    """Scale down the last two reactions, never to zero, and return the row's total weight."""
    total = rank = 0
    while rank < int(ROW_SIZE):
        if row[rank] >= int(_KNOWN):  # the pack is newer than the pet
            row[rank] = int(_NOD)
        at = rank + int(RANK_WEIGHT)
        weight = row[at]
        if row[rank] == last:
            weight //= int(LAST_REACTION_DIVISOR)
        if row[rank] == earlier:
            weight //= int(EARLIER_REACTION_DIVISOR)
        if not weight:
            weight = 1
        row[at] = weight
        total += weight
        rank += int(RANK_SIZE)
    return total


@micropython.viper
def _take_stalest(candidates: ptr8, recent: ptr8, depth: int) -> int:
    """The first of depth + 1 lines that was not shown lately, or else the one shown longest ago.

    Both buffers hold 16-bit line numbers. The choice moves to the front of `recent`.
    """
    best = 0
    best_age = -1
    at = 0
    while best_age < 2 * depth and at <= 2 * depth:
        age = 0
        while age < 2 * depth:
            if recent[age] == candidates[at] and recent[age + 1] == candidates[at + 1]:
                break
            age += 2
        if age > best_age:
            best = at
            best_age = age
        at += 2
    at = 2 * depth - 1
    while at > 1:
        recent[at] = recent[at - 2]
        at -= 1
    recent[0] = candidates[best]
    recent[1] = candidates[best + 1]
    return recent[0] | recent[1] << 8


def history_in(past: bytes) -> list[str]:
    """The last two reactions, latest first."""
    return [REACTIONS[at] for at in past[:2] if at != _NO_REACTION]


def recent_lines_in(past: bytes) -> list[int]:
    """The numbers of the lines shown lately, latest first."""
    numbers = [past[at] | past[at + 1] << 8 for at in range(2, len(past), 2)]
    return [number for number in numbers if number != NO_LINE]


class Reactions:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._row = bytearray(ROW_SIZE)
        self._pool = bytearray(layout.POOL_SIZE)
        self._untyped = bytearray(2)
        self._candidates = bytearray(2 * (RECENT_LINES + 1))
        self._recent = bytearray(b"\xff" * (2 * RECENT_LINES))
        self.last = self._earlier = _NO_REACTION

    @micropython.native
    def draw(
        self, row_number: int, seed: int, seq: int, with_name: bool, guessed: bool = False
    ) -> int:
        """Set `last` to the reaction, and return its line number or NO_LINE. Does not allocate."""
        row = self._row
        self._pack.record(layout.ROWS, row_number, row)
        total = _weigh(row, self.last, self._earlier)
        luck = roll(seed, seq)
        ticket = luck % total
        rank = 0
        while ticket >= row[rank + RANK_WEIGHT]:
            ticket -= row[rank + RANK_WEIGHT]
            rank += RANK_SIZE
        self._earlier = self.last
        self.last = row[rank]

        pool = self._pool
        number = row[rank + RANK_POOL] | row[rank + RANK_POOL + 1] << 8
        if guessed:
            if not self._pack.find(layout.UNTYPED_POOLS, number >> 1, self._untyped):
                return NO_LINE  # an older pack does not say which of its lines claim a type
            number = self._untyped[0] | self._untyped[1] << 8
        self._pack.record(layout.POOLS, number + (not with_name), pool)
        count = pool[layout.POOL_COUNT] | pool[layout.POOL_COUNT + 1] << 8
        if not count:
            return NO_LINE
        candidates = self._candidates
        start = offset_in(pool, layout.POOL_LINES) + 2 * (luck // total % count)
        self._pack.read(start, candidates, len(candidates))
        return _take_stalest(candidates, self._recent, RECENT_LINES)

    def weights(self) -> dict[str, int]:
        """The weights that the last draw used."""
        row = self._row
        return {REACTIONS[row[at]]: row[at + RANK_WEIGHT] for at in range(0, ROW_SIZE, RANK_SIZE)}

    def past(self) -> bytes:
        """What the next draw will go by, for `history_in` and `recent_lines_in`."""
        return bytes((self.last, self._earlier)) + self._recent

    def pin_history(self, history: list[str]) -> None:
        known = [REACTIONS.index(name) for name in history] + [_NO_REACTION] * 2
        self.last, self._earlier = known[0], known[1]

    def pin_recent_lines(self, numbers: list[int]) -> None:
        padded = (numbers + [NO_LINE] * RECENT_LINES)[:RECENT_LINES]
        self._recent[:] = b"".join(number.to_bytes(2, "little") for number in padded)
