"""The scenery that suits the present: its hour, season, mood and bond, and what the pet owns."""

from ..brain.situation import HOURS
from ..pack import layout
from ..pack.reader import Pack, offset_in
from .stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .stage import Placed


def when_of(hour_bucket: str, season: int, mood: int) -> int:
    """The WHEN bits of one instant."""
    hour = 1 << layout.WHEN_HOUR + HOURS.index(hour_bucket)
    return hour | 1 << layout.WHEN_SEASON + season | 1 << layout.WHEN_MOOD + mood


class Present:
    """What the conditions of scenery and takes are held against. Things go by their numbers."""

    def __init__(self) -> None:
        self.when = self.bond = 0
        self.keepsakes = self.furnishings = b""  # oldest first

    def allows(self, record: bytearray) -> bool:
        if self.when & ~offset_in(record, layout.CONDITION_WHEN):
            return False
        if self.bond < record[layout.CONDITION_BOND]:
            return False
        thing = record[layout.CONDITION_THING]
        if thing == layout.ANY_KEEPSAKE:
            return bool(self.keepsakes)
        return thing == layout.NO_THING or bytes((thing,)) in self.keepsakes + self.furnishings


class Room:
    def __init__(self, pack: Pack, stage: Stage, present: Present) -> None:
        self.plant: bytearray | None = None
        self.shelf: list[bytearray | None] = []  # latest first
        self._pack = pack
        self._stage = stage
        self._present = present

    def furnish(self, between: "Callable[[], object]") -> None:
        """Calls `between` after each piece, since a touch cannot wait for a whole room."""
        self._stage.set_scenery(self._pieces(between))

    def _pieces(self, between: "Callable[[], object]") -> "Iterator[tuple[Placed, int]]":
        pack = self._pack
        record = bytearray(layout.CONDITIONAL_SIZE)
        shelf = self.shelf[::-1]
        for index in range(min(pack.count(layout.SCENERY), layout.MAX_PIECES)):
            pack.record(layout.SCENERY, index, record)
            if not self._present.allows(record):
                continue
            number = (record[0] | record[1] << 8) >> 1
            if number < layout.WORN:
                sprite: bytearray | None = pack.sprite(number)
            elif number == layout.KEEPSAKE:
                sprite = shelf.pop() if shelf else None
            else:
                sprite = self.plant if number == layout.PLANT else None
            if sprite:
                x = record[layout.PLACING_X] - layout.ORIGIN
                y = record[layout.PLACING_Y] - layout.ORIGIN
                yield (sprite, x, y, record[0] & 1), record[layout.PIECE_IN_FRONT]
            between()
