"""Decides which written list answers each cell, intent and moment, so the pet never searches."""

from math import gcd

from deskpet.packs.content import Caption, PhraseList
from deskpet.packs.sources.schema import CELLS, GENERIC_CELLS, MOMENT_NAMES
from deskpet.packs.sources.words import (
    MESSAGES,
    MOMENTS,
    OWN_LINES,
    OWN_MOMENTS,
    PHRASES,
    Source,
    WrittenList,
)
from deskpet.packs.words.twins import twin_warning, twins
from deskpet.packs.words.typesetter import Typesetter
from deskpet.parsing.problems import Findings
from deskpet.parsing.text import normalise_message
from deskpet_firmware.brain.policy import UTTER_EVERY_NTH_EVENT
from deskpet_firmware.brain.vocabulary import BANDS, INTENTS, MOODS, SPOTS
from deskpet_firmware.pack import layout
from deskpet_firmware.pack.wrap import is_body_language

# The lists that follow the cells in a compiled pack: key, then table and source file.
_UNGUARDED = {
    **{f"{intent}.{band}": ("intent", MESSAGES) for intent in INTENTS for band in BANDS},
    "sounds": ("sound", MESSAGES),
    **dict.fromkeys(MOMENT_NAMES, ("moment", MOMENTS)),
}
LIST_KEYS = (*CELLS, *_UNGUARDED)
# The same, by the table that holds them.
LIST_TABLES = {
    layout.SPOT_PHRASES: [key for key in CELLS if key.startswith("touch.")],
    layout.ACTION_PHRASES: [key for key in CELLS if key.startswith("action.")],
    layout.GENERIC_PHRASES: list(GENERIC_CELLS),
    layout.INTENT_PHRASES: [key for key, (table, _) in _UNGUARDED.items() if table == "intent"],
    layout.UTTERANCES: ["sounds"],
    layout.MOMENT_PHRASES: list(MOMENT_NAMES),
}

# The lists whose lines may have a slot.
_ABOUT_A_THING = (
    "found", "did_found", "keepsake_play", "keepsake_hide", "keepsake_recall",
    "new_wear", "new_furnishing", "plant_grew",
)  # fmt: skip
SLOTS = dict.fromkeys(_ABOUT_A_THING, layout.THING_SLOT) | {"own_name": layout.PET_SLOT}


class Phrasebook:
    """`layers` are the sources that give words, by role: "species" first, then "base"."""

    def __init__(self, layers: dict[str, Source], findings: Findings) -> None:
        self._layers = layers
        self._own = next(iter(layers.values()))
        self._findings = findings

    def lists(self, typesetter: Typesetter) -> list[PhraseList]:
        self._check_filled()
        self._check_touch_is_reached()
        self._check_sounds_are_reached()
        answers = [self._answer(cell) for cell in CELLS]
        answers += [(table, self._inherited(key)) for key, (table, _) in _UNGUARDED.items()]
        shared: dict[WrittenList | None, PhraseList] = {}
        lists = []
        for number, (table, written) in enumerate(answers):
            if written is None:
                lists.append(PhraseList(table, number, ()))
                continue
            if written not in shared:
                captions = self._captions(written, typesetter, spoken=table == "sound")
                shared[written] = PhraseList(table, number, captions)
            lists.append(shared[written])
        return lists

    def own_moments(self, typesetter: Typesetter) -> dict[str, tuple[Caption, ...]]:
        """By name. Like a remark on a commit, such a line may be speech."""
        return {
            name: self._captions(self._own.lists[name + OWN_LINES], typesetter, spoken=None)
            for name in self._own.own_moments
        }

    def intents(self) -> dict[str, str]:
        """The intent of each message that the pet recognises."""
        intents: dict[str, str] = {}
        for intent in INTENTS:
            written = self._inherited(f"{intent}.phrases")
            self._check_answers(intent, recognised=written is not None)
            if written is None:
                continue
            for key, phrase in written.keyed():
                message = normalise_message(phrase)
                if not message:
                    fault = "No message can match this: punctuation and emoji are dropped."
                    self._findings.error(written.file, key, f"{fault} Use words.")
                elif intents.setdefault(message, intent) != intent:
                    fault = f"'{phrase}' is also in {intents[message]}.phrases."
                    self._findings.error(written.file, key, f"{fault} Keep it in one intent.")
        return intents

    def _answer(self, cell: str) -> tuple[str, WrittenList | None]:
        """The six-step fallback: spot, action, generic, and at each the species before the base."""
        mood = cell.rpartition(".")[2]
        steps = [cell, f"action.touch.{mood}"] if cell.startswith("touch.") else [cell]
        for key in (*steps, f"generic.{mood}"):
            for role, layer in self._layers.items():
                if _has_lines(layer, key):
                    return f"{role}.{key.partition('.')[0]}", layer.lists[key]
        return "base.generic", None

    def _inherited(self, key: str) -> WrittenList | None:
        """The nearest list of that name. An empty one silences those behind it."""
        for layer in self._layers.values():
            if key in layer.lists:
                return layer.lists[key] if _has_lines(layer, key) else None
        return None

    def _captions(
        self, written: WrittenList, typesetter: Typesetter, *, spoken: bool | None
    ) -> tuple[Caption, ...]:
        """`spoken` is None for a list that may mix speech and body language."""
        slot = SLOTS.get(written.key, "")
        captions = []
        for key, line in written.keyed():
            is_speech = "*" not in line if spoken is None else spoken
            if fault := form_fault(line, slot, spoken=is_speech):
                self._findings.error(written.file, key, fault)
            caption = typesetter.set(written.file, key, line)
            captions.append(typesetter.unfitted(line) if slot and slot in line else caption)
        # A peep and a double peep are two sounds.
        for twin, first in twins(() if spoken else written.lines).items():
            key = f"{written.key}[{twin + 1}]"
            self._findings.warn(written.file, key, twin_warning(written.lines[first]))
        return tuple(captions)

    def _check_filled(self) -> None:
        required = dict.fromkeys(self._own.manifest.must_fill, "must_fill in pack.toml names it")
        if "species" not in self._layers:
            required |= dict.fromkeys(LIST_KEYS, "the base pack fills every list")
        elif "base" not in self._layers:
            required |= dict.fromkeys(GENERIC_CELLS, "a pack in another language inherits none")
        for key, reason in required.items():
            if not _has_lines(self._own, key):
                file = self._own.folder / file_of(key)
                self._findings.error(file, key, f"This has no lines, but {reason}. Add some.")

    def _check_touch_is_reached(self) -> None:
        reached = {self._answer(f"touch.{spot}.{mood}")[1] for spot in SPOTS for mood in MOODS}
        base = self._layers["base"].lists if "base" in self._layers else {}
        copied = {written.lines for written in base.values()}  # not its author's doing
        for table, written in dict.fromkeys(self._answer(f"action.touch.{mood}") for mood in MOODS):
            if not written or written in reached or written.lines in copied:
                continue
            if table == "species.action":
                self._findings.warn(
                    written.file,
                    written.key,
                    "No pad reaches these lines, because every spot has its own or the base "
                    "pack's. Move them under [touch.head] or another spot.",
                )

    def _check_sounds_are_reached(self) -> None:
        sounds = self._inherited("sounds")
        if sounds and gcd(len(sounds.lines), UTTER_EVERY_NTH_EVENT) > 1:
            self._findings.warn(
                sounds.file,
                sounds.key,
                f"A sound comes once in {UTTER_EVERY_NTH_EVENT} events, so most of a list of "
                f"{len(sounds.lines)} is never reached. Add or remove one.",
            )

    def _check_answers(self, intent: str, *, recognised: bool) -> None:
        file = self._own.folder / MESSAGES
        for key in (f"{intent}.{band}" for band in BANDS):
            if recognised and not self._inherited(key):
                message = f"This has no lines to answer {intent}.phrases with. Add some."
                self._findings.error(file, key, message)
            elif not recognised and _has_lines(self._own, key):
                message = f"No message reaches these lines. Add {intent}.phrases."
                self._findings.warn(file, key, message)


def _has_lines(layer: Source, key: str) -> bool:
    return key in layer.lists and bool(layer.lists[key].lines)


def file_of(key: str) -> str:
    """The source file that holds a list."""
    if key.endswith(OWN_LINES):
        return OWN_MOMENTS
    return PHRASES if key in CELLS else _UNGUARDED[key][1]


def form_fault(line: str, slot: str, *, spoken: bool) -> str:
    if set("{}") & set(line.replace(slot, "")):
        if slot:
            return f"The only slot in this list is {slot}. Use that, or remove the braces."
        return "This list's lines have no slot. Remove the braces."
    if spoken:
        return "A sound is speech. Remove the asterisks." if "*" in line else ""
    if not is_body_language(line) or "*" in line[1:-1] or line[1:-1] != line[1:-1].strip():
        return f'This must be body language. Write it as "*{line.replace("*", "").strip()}*".'
    return ""
