"""The colour view with its menus, games and self-test. `show.view` describes each method."""

from ...brain.vocabulary import SPOTS
from ...compat import const
from ...draw.colour.frame import ColourFrame
from ...hints import Sequence
from ...pack.colour.layout import GROUND_Y, LINE_HEIGHT, PANEL_HEIGHT, PANEL_WIDTH, PLATE_WIDTH
from ...pack.reader import Pack
from ...show.actor import Actor
from ...show.present import Present
from ...show.stage import Stage
from ...show.view import LEAVE, MISS, PICK, TURN
from ..cache import cached
from .inks import ACCENT, BLACK, CLEAR, EDGE, INK, PAPER, SHADE, SOFT, WHITE
from .overlay import Overlay
from .table import Table
from .targets import FINGERTIP, Targets
from .view import ColourView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...brain.signals import Signal
    from ...show.view import Swap, Words

_MIDDLE = const(140)
_FOOTER = const(194)
_TOP_EDGE = const(20)  # a swipe from there has not begun on a hat
_BESIDE = const(74)  # where the creature stands next to a card or its hats
_CORNER_RADIUS = const(44)
_CHECK = const(40)
_LABEL_WIDTH = const(92)
_BEHIND_TABLE = const(186)
_MOST_DOTS = const(12)


class Pages(ColourView):
    """A list shows the page that has its present entry, between a heading and a row of buttons."""

    def __init__(self, pack: Pack, has_touch: bool) -> None:
        super().__init__(pack)
        self.finger: tuple[int, int] | None = None
        self.turns = MISS, MISS
        self._page_targets = self.targets = Targets(self.pen)
        self._table = Table(self.pen, self.targets)
        self._overlay = Overlay(self.pen, has_touch)
        self._wrapped = cached(self._balance)
        self._by_pads = not has_touch
        self._paging = 0, 0, 1  # of the list on show: its entries, the first shown, and how many

    def home(self, stage: Stage) -> None:
        self._draw_home(stage)
        self.targets = self._overlay.targets
        self._overlay.draw(stage)
        if self.finger:
            self.mark_finger()

    def mark_finger(self) -> ColourFrame:
        if self.finger and self.targets is self._page_targets:
            self.targets.ring(self.targets.at(*self.finger))
        elif self.finger:
            self._overlay.ripple(*self.finger)
        return self.pen.frame

    def target_at(self, x: int, y: int) -> int:
        self._by_pads = False
        target = self.targets.at(x, y)
        if target != MISS or self.targets is self._page_targets or y < _TOP_EDGE:
            return target
        spot = self.pad_at(x, y)
        return MISS if spot < 0 else PICK + spot

    def begin_page(self, present: Present, figure: Actor | None) -> None:
        self.targets = self._page_targets
        self.targets.boxes.clear()
        self.turns, self._paging = (MISS, MISS), (0, 0, 1)
        self._present, self._figure = present, figure

    def menu(
        self, count: int, at: int, picture_of: "Words", title_of: "Words", on: Sequence[int]
    ) -> None:
        pen = self.pen
        self.plain(self._present)
        for place, entry in self._page(count, at, 6):
            x, top = 51 + place % 3 * 89, 16 + place // 3 * 84
            self.targets.boxes[PICK + entry] = x - 40, top, 80, 84
            pen.plate(x - 33, top + 2, 66, 58, SHADE, SHADE, 20)
            pen.centre(pen.picture(picture_of(entry)), x, top + 31)
            if entry in on:
                pen.centre(pen.picture("hint_choose"), x + 26, top + 50)
            title = title_of(entry)
            if pen.width(title) > _LABEL_WIDTH:
                title = title.split(" ")[0]
            self._squeeze(title, x, top + 60, _LABEL_WIDTH)

    def row(
        self, count: int, at: int, picture_of: "Words", title_of: "Words", heading: str
    ) -> None:
        for top, entry in self._rows(count, at, heading):
            self.pen.centre(self.pen.picture(picture_of(entry)), 42, top + 26, 84)
            rows = self.pen.rows(title_of(entry), 196, 2)
            for number, row in enumerate(rows):
                self._write_from(row, top + 26 - 11 * len(rows) + 21 * number, INK)

    def signals(self, held: "Sequence[Signal]", at: int) -> None:
        pen = self.pen
        for top, entry in self._rows(len(held), at, pen.word("signals")):
            signal = held[entry]
            state = pen.word("signal_" + signal.state)
            age = pen.word("minutes").replace("#", str(signal.age // 60))
            name, detail = (signal.label, f"{state}, {age}") if signal.label else (state, age)
            pen.symbol(signal.state, 42, top + 26)
            for row in pen.rows(name, 192, 1):
                self._write_from(row, top + 4, INK)
            self._write_from(detail, top + 25, SOFT)

    def shelf(self, count: int, at: int, picture_of: "Words", title: str) -> None:
        pen = self.pen
        self.plain(self._present)
        self._write(title, _MIDDLE, 10, 210)
        for place, entry in self._page(count, at, 8):
            left, top = 12 + place % 4 * 64, 42 + place // 4 * 70
            self.targets.tile(PICK + entry, (left, top, 64, 66), SHADE)
            pen.centre(pen.picture(picture_of(entry)), left + 32, top + 33)
        self.targets.ring(PICK + at)

    def note(self, icon: str, heading: str, text: str) -> None:
        pen = self.pen
        self.room(self._present)
        pen.plate(14, 46, 252, 134, PAPER, EDGE, 20)
        pen.plate(_MIDDLE - 32, 4, 64, 58, PAPER, EDGE, 20)
        pen.centre(pen.picture(icon), _MIDDLE, 33)
        self._write(heading, _MIDDLE, 64, 230, 1, SOFT)
        self._write(text, _MIDDLE, 119, 230, 4)

    def card(self, name: str, age: str, hearts: Sequence[str], bond: str) -> None:
        pen = self.pen
        self._place_figure(_BESIDE, GROUND_Y, 72)
        pen.plate(140, 28, 134, 146, PAPER, EDGE, 20)
        self._write(name, 207, 46, 122, 2)
        self._write(age, 207, 78, 122, 1, SOFT)
        for at, heart in enumerate(hearts):
            pen.centre(pen.picture(heart), 159 + 24 * at, 124)
        self._write(bond, 207, 140, 126)

    def wardrobe(
        self, count: int, at: int, picture_of: "Words", title: str, worn: int, coat: str
    ) -> None:
        pen = self.pen
        self._place_figure(_BESIDE, GROUND_Y, 72)
        self._heading(title)
        for place, entry in self._page(count, at if at < count else worn, 4):
            left, top = 146 + place % 2 * 64, 36 + place // 2 * 52
            self.targets.tile(PICK + entry, (left, top, 64, 52), PAPER)
            hat = picture_of(entry)
            pen.centre(pen.picture(hat or "dot"), left + 32, top + 26, 56 if hat else 100)
            if entry == worn:
                pen.centre(pen.picture("heart"), left + 54, top + 42, 75)
        if coat:
            self.targets.tile(PICK + count, (146, 140, 128, FINGERTIP), PAPER)
            pen.centre(pen.picture("menu_species"), 167, 162, 50)
            self._squeeze(coat, 223, 150, 84)

    def controls(self, count: int, at: int, pads: Sequence[int], felt: int) -> None:
        targets = self.targets
        entries, first, size = self._paging if self._paging[0] else (count, at, 1)
        self.pen.plate(0, _FOOTER - 2, PANEL_WIDTH, FINGERTIP + 4, SHADE, SHADE, 0)
        targets.button(LEAVE, "hint_leave", _MIDDLE, _FOOTER + 22)
        pages = (entries + size - 1) // size
        if pages > 1:
            # Entries wrap round, so adding `count` only tells apart two arrows to the same page.
            back, on = (first // size - 1) % pages, (first // size + 1) % pages
            self.turns = TURN + back * size + count, TURN + on * size
            targets.button(self.turns[0], "hint_previous", 70, _FOOTER + 22)
            targets.button(self.turns[1], "hint_next", 210, _FOOTER + 22)
            self._dots(pages, first // size)
        self._by_pads = self._by_pads or felt >= 0
        if self.finger:
            self.mark_finger()
        elif self._by_pads:
            targets.ring(PICK + at)

    def rules(self, text: str) -> None:
        self._place_figure(_MIDDLE, _BEHIND_TABLE, 84)
        self._table.say(self._wrapped(text))

    def table(
        self, pieces: Sequence[str], earned: Sequence[str], asking: bool, swap: "Swap | None"
    ) -> None:
        self._place_figure(_MIDDLE, _BEHIND_TABLE, 84)
        self._table.pieces(pieces, swap)
        self._table.prizes(earned, asking)

    def score(self, earned: Sequence[str], cheer: str) -> None:
        self.rules(cheer)
        self._table.prizes(earned, False)

    def test_pattern(self, pattern: str, held: int) -> None:
        pen = self.pen
        self.plain(self._present, WHITE if pattern == "white" else BLACK)
        if pattern == "checks":
            for left in range(0, PANEL_WIDTH, _CHECK):
                for top in range(left % (2 * _CHECK), PANEL_HEIGHT, 2 * _CHECK):
                    pen.plate(left, top, _CHECK, _CHECK, WHITE, WHITE, 0)
        elif pattern == "border":
            pen.plate(0, 0, PANEL_WIDTH, PANEL_HEIGHT, CLEAR, WHITE, _CORNER_RADIUS)
            pen.plate(24, 24, 24, 24, WHITE, WHITE, 0)  # top left, unless the panel is upside down
        elif pattern == "pads":
            pen.centre(pen.picture("menu_gestures"), _MIDDLE, 100)
            for pad in range(len(SPOTS)):
                if held >> pad & 1:
                    pen.plate(16 + pad * 64, 140, 56, 56, WHITE, WHITE)
            if self.finger:
                pen.plate(self.finger[0] - 44, self.finger[1] - 44, 88, 88, ACCENT, WHITE, 44)

    def _page(self, count: int, at: int, size: int) -> enumerate[int]:
        """The places and the entries of the page that has this one."""
        first = at - at % size
        self._paging = count, first, size
        return enumerate(range(first, min(first + size, count)))

    def _rows(self, count: int, at: int, heading: str) -> list[tuple[int, int]]:
        """The top and the entry of each."""
        self.room(self._present)
        self._heading(heading)
        first_top = 32 + 26 * max(3 - count, 0)
        rows = [(first_top + 51 * place, entry) for place, entry in self._page(count, at, 3)]
        for top, entry in rows:
            self.targets.tile(PICK + entry, (12, top, 256, 51), PAPER)
        return rows

    def _balance(self, text: str) -> list[str]:
        """Two rows of about the same length, if it takes two."""
        width = self.pen.width(text)
        narrow = width // 2 + 36
        return self.pen.rows(text, narrow if narrow < PLATE_WIDTH < width else PLATE_WIDTH, 2)

    def _heading(self, text: str) -> None:
        width = min(self.pen.width(text), 192) + 24
        self.pen.plate(_MIDDLE - width // 2, 3, width, 28)
        self._write(text, _MIDDLE, 5, 192)

    def _dots(self, pages: int, page: int) -> None:
        dots = min(pages, _MOST_DOTS)
        self.pen.plate(_MIDDLE - 5 * dots - 2, _FOOTER - 10, 10 * dots + 4, 16, SHADE, SHADE, 6)
        for dot in range(dots):
            fill = ACCENT if dot == page * dots // pages else EDGE
            self.pen.plate(_MIDDLE - 5 * dots + 10 * dot + 2, _FOOTER - 7, 6, 6, fill, fill, 3)

    def _place_figure(self, x: int, ground: int, size: int) -> None:
        self.room(self._present)
        if self._figure:
            self._puppet.place(self._figure, self._present.age, x, ground, size)

    def _write(
        self, text: str, x: int, top: int, width: int, most: int = 1, ink: int = INK
    ) -> None:
        """`top` is that of a single row. More rows spread above and below it."""
        rows = self.pen.rows(text, width, most)
        for number, row in enumerate(rows):
            self.pen.text(row, x, top + (2 * number + 1 - len(rows)) * LINE_HEIGHT // 2, ink)

    def _squeeze(self, row: str, x: int, top: int, width: int) -> None:
        """A word that is too wide is made smaller, not cut."""
        size = min(100, width * 100 // (self.pen.width(row) or 1))
        self.pen.text(row, x, top + (100 - size) * LINE_HEIGHT // 200, INK, size)

    def _write_from(self, row: str, top: int, ink: int) -> None:
        self.pen.text(row, 66 + self.pen.width(row) // 2, top, ink)
