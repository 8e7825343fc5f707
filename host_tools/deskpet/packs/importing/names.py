"""What artists and other products call an animation, and the part that it plays here."""

import re

from deskpet_firmware.brain.vocabulary import CLIPS

IDLE = "idle"
STROLL = "stroll"

# A clip, then the words that ask for it. Of two animations, the earlier word wins.
_WORDS = {
    IDLE: "idle idling rest stand standing body",
    STROLL: "walk walking run running move moving",
    "happy": "jump jumping hop bounce",
    "greet": "wave waving hello swipe",
    "feed": "eat eating",
    "play": "playing ball",
    "sleep": "sleeping asleep lie",
    "head_liked": "heart love",
    "shaken": "dizzy",
    "signal_waiting": "waiting attention",
    "signal_failed": "failed error sad",
    "signal_working": "working busy typing",
    "signal_done": "review done",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in (role, *words.split())}
_ROLES |= {clip: clip for clip in CLIPS if clip not in _ROLES}
_WORD = re.compile(
    rf"(?<![^_])({'|'.join(sorted(_ROLES, key=len, reverse=True))})(?:left|right)?(?![^\d_])"
)


def role_of(name: str) -> str:
    """The clip that a plain name such as frog_sleep asks for, or IDLE, or nothing."""
    word = _word(name)
    return _ROLES[word[1]] if word else ""


def prefix_of(name: str) -> str:
    """What comes before the word that gives its role, such as frog_."""
    word = _word(name)
    return name[: word.start()] if word else ""


def without_pets_name(names: list[str]) -> list[str]:
    """If all begin with a name that sounds like a role, as happy_cat_idle and happy_cat_eat do."""
    starts = (names[0][: gap.end()] for gap in re.finditer("_", names[0]))
    shared = max((one for one in starts if all(n.startswith(one) for n in names)), default="")
    rests = [name.removeprefix(shared) for name in names]
    return rests if role_of(shared) and IDLE in map(role_of, rests) else names


def faces_left(name: str) -> bool:
    return _says(name, "left")


def rank(name: str) -> tuple[int, ...]:
    """Of those with one role, the lowest is the best: seen from the side, and facing right."""
    word = _word(name)
    place = list(_ROLES).index(word[1]) if word else len(_ROLES)
    is_head_on = _says(name, "up|down|front|away")
    return is_head_on, place, faces_left(name), not _says(name, "right"), len(name)


def _says(name: str, words: str) -> bool:
    word = _word(name)
    rest = f"{name[: word.start()]}_{name[word.end(1) :]}" if word else name
    return bool(re.search(rf"(?<![^_])({words})(?![^\d_])", rest))


def _word(name: str) -> re.Match[str] | None:
    return max(_WORD.finditer(name), key=lambda word: len(word[1]), default=None)
