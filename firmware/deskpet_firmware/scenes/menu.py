"""The menu: what the pet is and owns, its settings, its games and the focus timer."""

from ..brain.life.bond import BEST_FRIEND
from ..brain.life.clock import DAY, date_of
from ..pack import wrap
from ..pack.catalogue import FIRST, KEEPSAKE, NOTHING, WEAR
from ..pack.layout import STAGE_WIDTH
from .browser import Browser
from .panel import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .panel import Script

# Each has a word and a picture called "menu_" + its name.
ENTRIES = (
    "card", "games", "shelf", "wardrobe", "album", "diary",
    "focus", "quiet", "sound", "brightness", "species", "gestures",
)  # fmt: skip
GAMES = ("hiding", "pattern")
_SWITCHES = ("quiet", "sound")
_DIMMERS = ("brightness", "led_brightness")
_PERCENTS = (0, 10, 30, 60, 100)
_FOCUS_MINUTES = (25, 50, 15)
_GESTURES = ("touch", "greet", "feed", "play", "walk", "quiet", "menu")


class Menu(Browser):
    """An entry is opened by the method of its name, which returns true to close the menu."""

    name = "menu"

    def script(self) -> "Script[None]":
        at = 0
        while (at := (yield from self.browse(len(ENTRIES), self._draw_entry, at))) != NOBODY:
            entry = ENTRIES[at]
            if entry in _SWITCHES:
                self._set(entry, not getattr(self.pet.state.settings, entry))
            elif (yield from getattr(self, "_" + entry)()):
                return
            self.figure = None

    def _draw_entry(self, at: int) -> "Script[None]":
        word = "menu_" + ENTRIES[at]
        if ENTRIES[at] in _SWITCHES:
            word += "_on" if getattr(self.pet.state.settings, ENTRIES[at]) else "_off"
        return self.draw_row(at, len(ENTRIES), lambda n: "menu_" + ENTRIES[n], self.pack.word(word))

    def _card(self) -> "Script[None]":
        life = self.pet.life

        def draw(_: int) -> "Script[None]":
            name = life.name if life.name and self.font.can_draw(life.name) else self.pack.name
            yield from self.write(name, STAGE_WIDTH, 0, 20)
            days = life.clock.age_days()
            age = self._filled(("age_0", "age_1", "age")[min(days, 2)], days)
            yield from self.write(age, STAGE_WIDTH, 18, 28)
            for heart in range(BEST_FRIEND):
                picture = self.pack.picture("heart" if heart < life.bond.level else "heart_empty")
                self.centre(picture, STAGE_WIDTH + 12 + 9 * heart, 34)
                yield None
            yield from self.write(self.pack.word(f"bond_{life.bond.level}"), STAGE_WIDTH, 39, 49)

        (yield from self.bring_figure()).play("greet")
        yield from self.browse(1, draw, 0, False)

    def _games(self) -> "Script[bool]":
        def draw(at: int) -> "Script[None]":
            title = self.pack.word("game_" + GAMES[at])
            return self.draw_row(at, len(GAMES), lambda n: "game_" + GAMES[n], title)

        at = yield from self.browse(len(GAMES), draw)
        if at == NOBODY:
            return False
        if GAMES[at] == "hiding":
            from .hiding import Hiding

            self.pet.presenter.open(Hiding(self.pet))
        else:
            from .pattern import Pattern

            self.pet.presenter.open(Pattern(self.pet))
        return True

    def _shelf(self) -> "Script[None]":
        catalogue = self.pet.life.things.catalogue
        numbers = self._latest(KEEPSAKE)

        def draw(at: int) -> "Script[None]":
            title = catalogue.name(numbers[at])
            return self.draw_row(at, len(numbers), lambda n: catalogue.id(numbers[n]), title)

        yield from self._read("shelf", len(numbers), draw)

    def _wardrobe(self) -> "Script[None]":
        life = self.pet.life
        numbers = [NOTHING] + self._latest(WEAR)
        if len(numbers) == 1:
            yield from self._say_empty("wardrobe")
            return
        figure = yield from self.bring_figure()

        def draw(at: int) -> "Script[None]":
            thing = numbers[at]
            figure.wear(thing)
            yield None
            name = life.things.catalogue.name(thing) if at else self.pack.word("wear_nothing")
            yield from self.write(name, STAGE_WIDTH, 0, 31)
            if thing == life.things.worn:
                self.centre(self.pack.picture("heart"), STAGE_WIDTH + 30, 35)

        at = numbers.index(life.things.worn) if life.things.worn in numbers else 0
        while (at := (yield from self.browse(len(numbers), draw, at))) != NOBODY:
            life.wear(numbers[at])
            self.pet.save_soon()
            figure.play("proud")

    def _album(self) -> "Script[None]":
        things = self.pet.life.things
        numbers = self._latest(FIRST)

        def draw(at: int) -> "Script[None]":
            day = things.day_of(numbers[at])
            heading = self._date(day) if day else self.pack.word("menu_album")
            return self.draw_text("menu_album", heading, things.catalogue.name(numbers[at]))

        yield from self._read("album", len(numbers), draw)

    def _diary(self) -> "Script[None]":
        life = self.pet.life
        entries = life.diary()

        def draw(at: int) -> "Script[None]":
            entry = entries[-1 - at]
            subject = life.things.number_at(entry["place"])
            line = self.pet.moment_caption(entry["moment"], entry["pick"], subject)[0]
            yield None
            minute, heading = entry["minute"], self.pack.word("menu_diary")
            if minute is not None:
                heading = f"{self._date(minute // DAY)}, {minute % DAY // 60}:{minute % 60:02d}"
            yield from self.draw_text("menu_diary", heading, wrap.unfit(line).strip("*"))

        yield from self._read("diary", len(entries), draw)

    def _focus(self) -> "Script[bool]":
        left = (self.pet.signals.focus_seconds + 59) // 60
        choices = ((0,) if left else ()) + _FOCUS_MINUTES

        def title(at: int) -> str:
            return self._filled("focus_start" if choices[at] else "focus_stop", choices[at] or left)

        at = yield from self._choose("menu_focus", len(choices), title)
        if at != NOBODY:
            self.pet.focus(choices[at])
        return at != NOBODY

    def _brightness(self) -> "Script[None]":
        def percent(at: int) -> int:
            return int(getattr(self.pet.state.settings, _DIMMERS[at]))

        def title(at: int) -> str:
            return self._filled(_DIMMERS[at], percent(at))

        at = 0
        while (at := (yield from self._choose("menu_brightness", 2, title, at))) != NOBODY:
            higher = [step for step in _PERCENTS if step > percent(at)]
            self._set(_DIMMERS[at], higher[0] if higher else 0 if at else _PERCENTS[1])

    def _species(self) -> "Script[bool]":
        names = self.pet.shelf.names()
        now = names.index(self.pack.name) if self.pack.name in names else 0

        def title(at: int) -> str:
            return self._filled("species_now" if at == now else "species_other", names[at])

        at = yield from self._choose("menu_species", len(names), title, now)
        if at in (NOBODY, now):
            return False
        self.pet.choose_pack(names[at])
        self.pet.presenter.play("greet")
        return True

    def _gestures(self) -> "Script[None]":
        def draw(at: int) -> "Script[None]":
            word, name = self.pack.word, "gesture_" + _GESTURES[at]
            return self.draw_text("menu_gestures", word(name), word(name + "_how"))

        yield from self._read("gestures", len(_GESTURES), draw)

    def _read(
        self, entry: str, count: int, draw: "Callable[[int], Script[None]]"
    ) -> "Script[object]":
        return self.browse(count, draw, 0, False) if count else self._say_empty(entry)

    def _say_empty(self, entry: str) -> "Script[object]":
        word, name = self.pack.word, "menu_" + entry
        return self._read(entry, 1, lambda _: self.draw_text(name, word(name), word("no_" + entry)))

    def _choose(
        self, icon: str, count: int, title: "Callable[[int], str]", at: int = 0
    ) -> "Script[int]":
        return self.browse(count, lambda n: self.draw_row(n, count, lambda _: icon, title(n)), at)

    def _latest(self, kind: int) -> list[int]:
        return self.pet.life.things.owned(kind)[::-1]

    def _set(self, setting: str, value: int) -> None:
        setattr(self.pet.state.settings, setting, value)
        self.pet.save_soon()
        self.pet.reflect()
        self.pet.presenter.apply_manners()

    def _filled(self, word: str, value: object) -> str:
        return self.pack.word(word).replace("#", str(value))

    def _date(self, day: int) -> str:
        year, month, day = date_of(day)
        return self._filled(f"month_{month}", day) + f" {year}"
