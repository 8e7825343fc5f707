"""A trace in an owner's words: what happened, what the pet did, and why that."""

from deskpet.care.describe import MOOD_WORDS
from deskpet.link.events import Trace
from deskpet.page.feed import Parts
from deskpet_firmware.brain.kinds import KINDS
from deskpet_firmware.brain.vocabulary import MOODS, mood_cell

_EVENTS = {name: words for name, _, words in KINDS}
_HEARD = {
    "greeting": "a greeting",
    "affection": "something kind",
    "rest": "talk of rest",
    "concern": "you asking after it",
}
_REACTIONS = {
    "happy": "It was simply glad.",
    "celebrate": "It thought this called for a party.",
    "proud": "It admired the care that went into this.",
    "tiny_salute": "It saluted a small duty done.",
    "nod": "It gave you a nod: seen, and fine.",
    "curious": "It leaned in for a closer look.",
    "thinking": "It puzzled along with you.",
    "gentle_nudge": "It gave you a nudge of encouragement.",
    "side_eye": "It teased you, fondly.",
    "stretch": "It felt that this was a good moment for a stretch.",
    "hydrate": "It stopped for a sip of water.",
    "cozy": "It settled in beside you.",
    "sleepy": "It could not hold back a yawn.",
    "patient_wait": "It is in no hurry, and is staying with you.",
}
_SILENT = "Several came together, so it counted this one and said nothing."


def explain(trace: Trace) -> Parts:
    event = _EVENTS.get(trace["kind"], trace["kind"])
    entry = {
        "seq": trace["seq"],
        "event": f"{event} on the {trace['spot']}" if "spot" in trace else event,
        "situation": trace.get("situation", ""),
        "rehearsal": trace.get("rehearsal", False),
        "silent": trace.get("silent", False),
        "reaction": trace.get("reaction", "").replace("_", " "),
        "line": trace["line"],
    }
    if entry["silent"]:
        return entry | {"event": "Counted a commit", "reaction": "", "line": "", "why": _SILENT}
    if entry["rehearsal"]:
        why = f"{_why(trace)} This was only pretend, so nothing was counted."
        return entry | {"event": "Rehearsed a commit", "why": why}
    return entry | {"why": _why(trace)}


def _why(trace: Trace) -> str:
    if trace["kind"] == "commit":
        return _REACTIONS.get(trace["reaction"], "")
    table = trace["table"]
    if table == "model":
        return "Your live model found these words for it."
    if not trace["count"]:
        return "It has no words for this, so it only moved."
    if table == "sound":
        return "Now and then it answers with just a tiny sound."
    if table == "intent":
        return f"It heard {_HEARD[trace['intent']]}."
    if table == "moment":
        return "It marked the occasion."
    mood = f"It was {MOOD_WORDS[MOODS[mood_cell(trace['arousal'], trace['valence'])]]}."
    if trace["ignored"]:
        return f"Its mind was elsewhere. {mood}"
    if trace.get("live"):
        return f"Your live model had no answer ({trace['live']}), so it used its own words."
    return f"It did not know those words, but it listened. {mood}" if "intent" in trace else mood
