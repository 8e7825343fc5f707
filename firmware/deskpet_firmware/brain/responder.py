"""Turns an event into its answer: a trace that explains the choice, and the caption to show."""

from ..compat import const
from ..pack import layout, wrap
from ..pack.font import Font
from ..pack.reader import Pack
from .policy import MAX_LIVE_LINE, UTTER_EVERY_NTH_EVENT
from .reactions import Reactions
from .selector import Selector
from .situation import row_of
from .vocabulary import ACTIONS, INTENTS, MOMENTS, MOODS, REACTIONS, SPOTS, band, mood_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NEUTRAL = "neutral"
_LONGEST_CAPTION = const(255)


class Answer:
    def __init__(self, trace: "dict[str, Any]", caption: tuple[str, int], number: int = 0) -> None:
        trace["line"] = wrap.unfit(caption[0])
        self.trace = trace
        self.caption = caption  # as `wrap.fit` returns it, or as written and with width 0
        self.line_number = number


def moment_number(name: str) -> int:
    for number, moment in enumerate(MOMENTS):
        if moment[0] == name:
            return number
    raise ValueError(f"'{name}' is no moment")


class Responder:
    """Holds the guard and the commit history. Life supplies mood, ignoring and the cooldown."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._font = Font(pack)
        self._selector = Selector(pack)
        self.reactions = Reactions(pack)

    def action(
        self, seq: int, kind: str, spot: str, arousal: int, valence: int, ignored: bool = False
    ) -> Answer:
        """Any action but a message. `spot` is "" unless a touch has one."""
        trace: dict[str, Any] = {"seq": seq, "kind": kind, "arousal": arousal, "valence": valence}
        trace["ignored"] = ignored
        if spot:
            trace["spot"] = spot
            first = layout.SPOT_LISTS + SPOTS.index(spot) * len(MOODS)
        else:
            first = layout.ACTION_LISTS + ACTIONS.index(kind) * len(MOODS)
        entry = (layout.GENERIC_LISTS if ignored else first) + mood_cell(arousal, valence)
        return self._phrase(trace, entry, True)

    def intent_of(self, normalised: str) -> str:
        found = self._pack.look_up(layout.PHRASES, normalised)
        return INTENTS[found] if 0 <= found < len(INTENTS) else NEUTRAL

    def takes_utterance(self, seq: int) -> bool:
        """Whether a message that may be answered aloud gets a tiny sound."""
        return seq > 0 and seq % UTTER_EVERY_NTH_EVENT == 0

    def message(
        self,
        seq: int,
        intent: str,
        arousal: int,
        valence: int,
        ignored: bool = False,
        may_speak: bool = True,
    ) -> Answer:
        intent = NEUTRAL if ignored else intent
        trace = _message_trace(seq, intent, arousal, valence, ignored)
        entries = (
            [layout.UTTERANCE_LIST]
            if may_speak and not ignored and self.takes_utterance(seq)
            else []
        )
        if intent != NEUTRAL:
            entries.append(layout.INTENT_LISTS + INTENTS.index(intent) * 3 + band(valence))
        for entry in entries:  # a pack in its own language may leave these lists empty
            answer = self._phrase(trace, entry, False)
            if trace["count"]:
                return answer
        first = layout.ACTION_LISTS + ACTIONS.index("message") * len(MOODS)
        return self._phrase(trace, first + mood_cell(arousal, valence), False)

    def live_line(self, seq: int, text: str, arousal: int, valence: int) -> "Answer | None":
        """A model's line as the answer to a neutral message, or None if it cannot be shown."""
        if not 0 < len(text) <= MAX_LIVE_LINE or not self._font.can_draw(text):
            return None
        trace = _message_trace(seq, NEUTRAL, arousal, valence, False)
        trace.update({"table": "model", "count": 1, "index": 0})
        return Answer(trace, wrap.fit(text, self._font.advance))

    def commit(self, seq: int, situation: str, seed: int, name: str = "") -> Answer:
        """`name` is a single word of letters, or "" for the pack's word for friend."""
        reactions = self.reactions
        trace: dict[str, Any] = {
            "seq": seq,
            "kind": "commit",
            "situation": situation,
            "seed": seed,
            "name": name,
        }
        trace["history"] = reactions.history()
        trace["recent"] = reactions.recent_lines()
        number = reactions.draw(row_of(situation), seed, seq, self._may_use(name))
        trace["weights"] = reactions.weights()
        trace["reaction"] = REACTIONS[reactions.last]
        return Answer(trace, self.commit_caption(number, name), number)

    def commit_caption(self, number: int, name: str) -> tuple[str, int]:
        text, width = self._pack.line(number)
        if layout.NAME_SLOT not in text:
            return text, width
        filled = text.replace(layout.NAME_SLOT, name or self._pack.friend)[:_LONGEST_CAPTION]
        return filled, 0  # fitting is slow, and can wait until the creature has stepped aside

    def cheer(self, seq: int) -> Answer:
        entry = layout.MOMENT_LISTS + moment_number("cheer")
        return self._phrase({"seq": seq, "kind": "cheer"}, entry, False)

    def moment_caption(self, name: str, turn: int) -> tuple[str, int]:
        entry = layout.MOMENT_LISTS + moment_number(name)
        return self._pack.line(self._selector.pick(entry, turn, False))

    def idle_caption(self, mood: int, turn: int) -> tuple[str, int]:
        """Idling is no event, so it leaves the guard alone."""
        return self._pack.line(self._selector.pick(layout.GENERIC_LISTS + mood, turn, False))

    def _phrase(self, trace: "dict[str, Any]", entry: int, guarded: bool) -> Answer:
        number = self._selector.pick(entry, trace["seq"], guarded)
        trace.update(self._selector.explain())
        return Answer(trace, self._pack.line(number))

    def _may_use(self, name: str) -> bool:
        if not name:
            return True
        # MicroPython folds the case of ASCII only; folding no more here keeps both ends alike.
        folded = name.encode().lower().decode()
        return self._font.can_draw(name) and self._pack.look_up(layout.BARRED_NAMES, folded) < 0


def _message_trace(
    seq: int, intent: str, arousal: int, valence: int, ignored: bool
) -> "dict[str, Any]":
    return {
        "seq": seq,
        "kind": "message",
        "arousal": arousal,
        "valence": valence,
        "intent": intent,
        "ignored": ignored,
    }
