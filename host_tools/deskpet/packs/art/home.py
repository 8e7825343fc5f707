"""The pictures of home.toml: keepsakes, things to wear, named pictures and scenery."""

from typing import NamedTuple

from deskpet.packs.art.parts import MAX_SPRITE_SIDE, REACH, Part, Placed
from deskpet.packs.art.sheets import cut_image
from deskpet.packs.sources.art import ArtSource, Entry, HomeSheet, Piece, Sheet, Wear
from deskpet.parsing.problems import did_you_mean
from deskpet_firmware.pack import layout


class Scenery(NamedTuple):
    placed: Placed
    entry: Entry[Piece]


class Home:
    """Raises SourceError. `pictures` are by name, and `plant` by stage."""

    def __init__(self, source: ArtSource) -> None:
        self._source = source
        self.pictures: dict[str, Part] = {}
        self._parts: dict[str, Part] = {}
        self._sheets: dict[str, dict[str, Part]] = {}
        # A species' parts come last, and so replace the base's of the same name.
        for path, file in source.homes.items():
            for name, sheet in file.sheets.items():
                entry = Entry(sheet, path, f"sheets.{name}", inherited=False)
                self._sheets[name] = parts = self._cut(name, entry)
                (self.pictures if sheet.of else self._parts).update(parts)
        self.wear = self._wear()
        self.plant: list[Part] = []
        self.scenery = [*self._pieces(), *self._plant(), *self._shelf()]

    def _cut(self, name: str, entry: Entry[HomeSheet]) -> dict[str, Part]:
        path = self._source.image_path(f"{name}.png", f"{name}.gif", only_in=entry.file.parent)
        sheet = Entry[Sheet](entry.value, entry.file, entry.key, entry.inherited)
        parts = cut_image(self._source, name, sheet, path, self._source.in_colour)
        reach = REACH if entry.value.of in ("keepsakes", "wearables") else MAX_SPRITE_SIDE
        for part_name, part in parts.items():
            if not _fits(part, reach):
                raise entry.error(
                    f"'{part_name}' is too large. Keep it within {reach} pixels of its pivot, and "
                    f"to {MAX_SPRITE_SIDE} pixels a side."
                )
        return {part_name: part.trimmed() for part_name, part in parts.items()}

    def _wear(self) -> Wear:
        entry = self._source.home_table("wear")
        if entry is None:
            return Wear()
        wear: Wear = entry.value
        if wear.on not in self._source.layers and not entry.inherited:
            cure = did_you_mean(wear.on, self._source.layers)
            raise entry.error(f"art.toml has no layer '{wear.on}'. {cure}")
        return wear

    def _pieces(self) -> list[Scenery]:
        table = self._source.home_table("scenery")
        if table is None:
            return []
        pieces = []
        for name, piece in table.value.items():
            entry = Entry(piece, table.file, f"scenery.{name}", table.inherited)
            part = piece.part or name
            if part in self._parts:
                x, y = piece.at
                pieces.append(Scenery(Placed(self._parts[part], x, y, piece.mirrored), entry))
            elif not table.inherited:
                raise entry.error(f"There is no part '{part}'. {did_you_mean(part, self._parts)}")
        return pieces

    def _plant(self) -> list[Scenery]:
        table = self._source.home_table("plant")
        if table is None:
            return []
        sheet = table.value.sheet
        if sheet not in self._sheets:
            raise table.error(f"There is no sheet '{sheet}'. {did_you_mean(sheet, self._sheets)}")
        self.plant = list(self._sheets[sheet].values())
        return [_place_for(layout.PLANT, table.value.at, table)]

    def _shelf(self) -> list[Scenery]:
        table = self._source.home_table("shelf")
        return [_place_for(layout.KEEPSAKE, at, table) for at in table.value.at] if table else []


def _place_for(choice: int, at: tuple[int, int], table: Entry[object]) -> Scenery:
    return Scenery(Placed(choice, *at), Entry(Piece(at=at), table.file, table.key, table.inherited))


def _fits(part: Part, reach: int) -> bool:
    left, top, right, bottom = part.box or (*part.pivot, *part.pivot)
    x, y = part.pivot
    side = max(right - left, bottom - top)
    return side <= MAX_SPRITE_SIDE and max(x - left, right - x, y - top, bottom - y) <= reach
