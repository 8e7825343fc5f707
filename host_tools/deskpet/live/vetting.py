"""Cuts a model's answer down to one line, and refuses lines that a pet would not say.

The phrases are English. Whether a line can be drawn is for the pet to judge: it has the glyphs.
"""

import re
import unicodedata

from deskpet.live.reasons import NoLine
from deskpet.parsing.text import JOINERS

MAX_LINE_LENGTH = 80

_PLAIN = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": " - ", "…": "..."}
    | dict.fromkeys(JOINERS, "")  # the screen draws each letter apart
)


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})(?!\w)", re.IGNORECASE)


_I_AM = "i(?:'m| am)"
_YOU_ARE = "you(?:'re| are)"
_SENTENCE_START = r"(?:^|(?<=[.!?,;] ))(?:just |maybe |perhaps |please )?"
_REFUSALS = {
    "assistant_phrase": _any_of(
        r"a\.?i", "artificial intelligence", "(?:language )?model", "llm", "chat ?(?:bot|gpt)",
        r"assist\w*", "help(?:ing)? (?:you|with)", "(?:here|happy|glad|able|like|love) to help",
        "(?:can|may|could) i help", "i (?:can|could|will) help", "i'll help", "(?:need|want) help",
        "(?:can|may) i do for you", "let me know", "feel free", "anything else", "i apologi[sz]e",
        f"{_I_AM} (?:sorry,? but|unable|not able|programmed)", "i (?:don't|do not) have access",
        "(?:great|good|excellent) question", "would you like", "do you want me to",
        "here(?:'s| is| are) (?:a|an|some|the|how|what)", "^certainly", "^(?:user|system):",
        r"https?://\S+", r"</?\w+>", "```\\w*",
    ),
    "advice": _any_of(
        "you(?: really)? (?:should|ought|must(?! be)|need|have to|could|might want|may want)",
        "you shouldn't", "you(?:'d| had) better", "you can (?:always|try|use)", "why not",
        "why don't you", "have you (?:tried|considered|thought)", "if i were you", "my advice",
        "i(?:'d| would)? (?:suggest|recommend|advise)", "(?:make|be) sure", "remember to",
        "don't (?:forget|worry)", "it(?:'s| is) (?:important|best|a good idea) to",
        "take a (?:break|deep breath|breath|moment|walk)", "get some (?:rest|sleep)",
        _SENTENCE_START + "(?:try|consider|remember|focus|drink|go to)",
    ),
    "reflective_listening": _any_of(
        "sounds (?:like|as if)", "(?:it )?seems (?:like |that )?you", "you (?:seem|sound|feel)",
        "(?:that|it) (?:sounds|must be|must feel|must have been)", "you must be", "i hear you",
        "i (?:can )?(?:understand|sense|imagine)", "i (?:can )?(?:see|tell|hear) (?:that )?you",
        f"{_YOU_ARE} (?:feeling|saying|going through|not alone)", "your feelings",
        f"{_I_AM} (?:so |really )?(?:sorry|glad) (?:to hear|that|you)", f"{_I_AM} here for you",
        "it(?:'s| is) (?:ok|okay|normal|natural) to", "tell me more", "how does that make you",
    ),
    "off_scene": _any_of(
        "(?:park|garden|forest|mountain|ocean|sea|lake|river|pond|meadow|field|farm|zoo)s?",
        "(?:street|town|village|school|store|shop|mall|market|restaurant|caf[eé]|hotel)s?",
        "(?:kitchen|bedroom|bathroom|garage|yard|backyard|gym|cinema|hospital|airport)s?",
        "beach(?:es)?", "cit(?:y|ies)", "woods", "jungle", "library", "living room",
        "outside", "outdoors", "abroad", "vacation",
    ),
}  # fmt: skip


def tidy(answer: str) -> str:
    """The first line in plain punctuation, cut at the end of a sentence or word if too long."""
    first = next(iter(answer.strip().splitlines()), "")
    line = " ".join(unicodedata.normalize("NFC", first).translate(_PLAIN).split())
    if line.startswith('"') and '"' not in line[1:-1]:
        line = line.strip('" ')
    if len(line) <= MAX_LINE_LENGTH:
        return line
    for ending in (r".*[.!?](?= )", r".*\S(?= )"):
        if whole := re.match(ending, line[: MAX_LINE_LENGTH + 1]):
            return whole[0]
    return line[:MAX_LINE_LENGTH]


def vet(answer: str) -> str:
    """The line to show, or NoLine."""
    line = tidy(answer)
    if not line:
        raise NoLine("empty")
    if not line.isprintable():
        raise NoLine("malformed")
    for reason, phrases in _REFUSALS.items():
        if phrases.search(line):
            raise NoLine(reason)
    if line.count("?") + line.count("？") > 1:
        raise NoLine("questions")
    return line
