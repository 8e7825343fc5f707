"""Which row of the table a commit belongs in."""

import re
from calendar import timegm
from itertools import dropwhile
from typing import NamedTuple

from deskpet.git import clues, shape
from deskpet.git.repository import Commit
from deskpet_firmware.brain import situation

_LONGEST_SUBJECT = 300  # a pasted log must not take long

_CONVENTIONAL = re.compile(r"(\w+) ?(?:\([^)]*\))?!? ?:|\[(\w+)\]|(merge|revert) ")
_CODE = re.compile(r":[\w+-]+:")
_PREFIX = re.compile(
    rf"""(?: {_CODE.pattern}
           | \[[^\]]*\] | \([^)]*\)
           | [a-z]+-\d+\b | \#?\d+\b       # a ticket
           | (?:[\w./@*,-]|(?<=,)\ )+(?:\([^)]*\))?:    # an area, or several
           | wip\b
           | [\W_]                         # space, emoji and punctuation
        )""",
    re.VERBOSE,
)
_CLOSES_A_BUG = re.compile(r"\bfix(e[sd])? (for |bug )?#\d")
_ADVERB = re.compile(r"also|just|some|more|\w{4,}ly")
_WORD = re.compile(r"[a-z']+")
_FILLERS = {"a", "an", "the", "more", "some", "missing", "unit", "integration", "regression", "new"}
_ENDINGS = (("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("d", ""), ("ed", ""), ("ing", ""))


class Classified(NamedTuple):
    situation: str  # without `nth`, which the pet counts
    day: int
    guessed: bool


def classify(commit: Commit, tests: str) -> Classified:
    by_clue = commit_type(commit.subject, commit.paths)
    kind = by_clue or shape.likeliest_type(shape.traits(commit))
    size = situation.size_bucket(commit.changed_lines)
    hour = situation.hour_bucket(commit.authored.hour)
    minute = timegm(commit.authored.timetuple()) // 60
    day = max(situation.day_of(minute), 0)  # a commit dated 0 precedes the first turn of the day
    return Classified(f"{kind}.{size}.{hour}.{tests}", day, guessed=by_clue is None)


def commit_type(subject: str, paths: list[str]) -> str | None:
    """The first clue that decides, the most deliberate first."""
    subject = subject[:_LONGEST_SUBJECT].casefold().replace("’", "'")
    starts = _without_prefixes(subject)
    words = _WORD.findall(starts[-1])
    deliberate = _conventional(starts) or _gitmoji(starts)
    return deliberate or _paths(paths) or _verb(words) or _ending(subject, words)


def _without_prefixes(subject: str) -> list[str]:
    """The subject, then what is left of it as each ticket, area or emoji is peeled off."""
    starts = [subject]
    while prefix := _PREFIX.match(starts[-1]):
        starts.append(starts[-1][prefix.end() :])
    return starts


def _conventional(starts: list[str]) -> str | None:
    for start in starts:
        match = _CONVENTIONAL.match(start)
        if match and (kind := clues.CONVENTIONAL.get("".join(match.groups("")))):
            return kind
    return None


def _gitmoji(starts: list[str]) -> str | None:
    for start in starts:
        for gitmoji, kind in clues.GITMOJI.items():
            if start.startswith(gitmoji):
                return kind
    return None


def _paths(paths: list[str]) -> str | None:
    """Paths decide only when they all agree."""
    kinds = map(clues.path_type, paths)
    first = next(kinds, None)
    return first if first and all(kind == first for kind in kinds) else None


def _verb(words: list[str]) -> str | None:
    verb, *rest = list(dropwhile(_ADVERB.fullmatch, words)) or [""]
    stems = _stems(verb)
    if {"add", "update", "write", "improve"}.intersection(stems):
        noun = next((word for word in rest if word not in _FILLERS), "")
        if noun in clues.OBJECTS:
            return clues.OBJECTS[noun]
        if rest and rest[-1] in ("test", "tests") and not {"and", "with"}.intersection(rest):
            return "test"  # "Add parser tests", but not "Add a parser and tests"
    return next((clues.VERBS[stem] for stem in stems if stem in clues.VERBS), None)


def _ending(subject: str, words: list[str]) -> str | None:
    if _CLOSES_A_BUG.search(subject):
        return "fix"
    return clues.LAST_WORDS.get(words[-1]) if words else None


def _stems(word: str) -> list[str]:
    """What the word may be a form of: `fixes`, `moving`, `dropped`."""
    stems = [word]
    for ending, replacement in _ENDINGS:
        if word.endswith(ending):
            stem = word.removesuffix(ending) + replacement
            stems += [stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem)]
    return stems
