"""A trace in plain words: what happened, what the pet did, and why that."""

from deskpet.link.events import Trace
from deskpet.packs.rules import meanings
from deskpet.page.feed import Parts
from deskpet_firmware.brain.kinds import KINDS
from deskpet_firmware.brain.vocabulary import MOODS, mood_cell

_EVENTS = {name: words for name, _, words in KINDS}
_HEARD = {
    "greeting": "a greeting",
    "affection": "kind words",
    "rest": "talk of rest",
    "concern": "concern",
}


def explain(trace: Trace) -> Parts:
    event = _EVENTS.get(trace["kind"], trace["kind"])
    return {
        "seq": trace["seq"],
        "event": f"{event} on the {trace['spot']}" if "spot" in trace else event,
        "situation": trace.get("situation", ""),
        "reaction": _spaced(trace.get("reaction", "")),
        "line": trace["line"],
        "why": _why_reaction(trace) if trace["kind"] == "commit" else _why_line(trace),
    }


def _why_reaction(trace: Trace) -> str:
    weights, reaction = trace["weights"], trace["reaction"]
    odds = ", ".join(
        f"{_spaced(name)} {weights[name] / sum(weights.values()):.0%}"
        for name in sorted(weights, key=lambda name: (-weights[name], name))
    )
    why = f"It drew {_spaced(reaction)} ({meanings()[reaction]}) from {odds}."
    if recent := [_spaced(name) for name in dict.fromkeys(trace["history"]) if name in weights]:
        why += f" Having just done {' and '.join(recent)}, it was less likely to again."
    return why


def _why_line(trace: Trace) -> str:
    table = trace["table"]
    if table == "model":
        return "The live model wrote this line, and the pet accepted it."
    if not trace["count"]:
        return "Its pack has no line for this, so it only moved."
    pick = f"line {trace['index'] + 1} of {trace['count']}"
    if table == "sound":
        return f"Now and then a message gets a tiny sound: {pick}."
    if table == "intent":
        return f"It recognised {_HEARD[trace['intent']]}, and answered with {pick} for that."
    if table == "moment":
        return f"This is {pick} for the occasion."
    mood = MOODS[mood_cell(trace["arousal"], trace["valence"])]
    owner = "its species" if table.startswith("species.") else "the base pack"
    why = f"It felt {mood}: {pick} for that mood, from {owner}."
    if trace["ignored"]:
        return f"It was not paying attention. {why}"
    if trace.get("live"):
        return f"The live model gave no line ({trace['live']}). {why}"
    return f"These are not words that it knows. {why}" if trace["kind"] == "message" else why


def _spaced(name: str) -> str:
    return name.replace("_", " ")
