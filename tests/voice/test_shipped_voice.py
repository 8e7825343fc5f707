"""The house style of the shipped words. What any pack must obey is the compiler's business."""

import re
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from deskpet.parsing.text import normalise_message
from deskpet_firmware.brain.life.autonomy import ACTS
from deskpet_firmware.brain.vocabulary import ACTIONS, BANDS, INTENTS, MOMENTS, MOODS, SPOTS

SOURCES = Path(__file__).parents[2] / "host_tools" / "packs"
SPECIES = ("duck", "cat", "teasnail")
PACKS = ("base", *SPECIES)
ANATOMY = re.compile(
    r"\b(wing|bill|feather|paw|fur|whisker|claw|tail|stalk|spout|leg|foot|feet)s?\b"
)
NEGATION = re.compile(r"\b(no|not|never|dont|cant)\b|n't")


def flatten(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def lists(pack):
    """Every list of a pack by its dotted key, such as `touch.head.cozy`."""
    return {
        key: lines
        for name in ("phrases.toml", "messages.toml", "moments.toml")
        for key, lines in flatten(tomllib.loads((SOURCES / pack / name).read_text("utf-8")))
    }


def gestures(pack):
    return [
        line
        for key, lines in lists(pack).items()
        if key != "sounds" and not key.endswith(".phrases")
        for line in lines
    ]


def typed_phrases():
    return [phrase for intent in INTENTS for phrase in lists("base")[f"{intent}.phrases"]]


def repeated(texts):
    return [text for text, count in Counter(map(normalise_message, texts)).items() if count > 1]


def test_base_has_every_list():
    tables = [f"touch.{spot}" for spot in SPOTS] + [f"action.{action}" for action in ACTIONS]
    cells = {f"{table}.{mood}" for table in (*tables, "generic") for mood in MOODS}
    intents = {f"{intent}.{part}" for intent in INTENTS for part in (*BANDS, "phrases")}
    assert set(lists("base")) == cells | intents | {name for name, _ in MOMENTS} | {"sounds"}


@pytest.mark.parametrize("pack", PACKS)
def test_every_list_has_three_lines(pack):
    assert [key for key, lines in lists(pack).items() if len(lines) < 3] == []


@pytest.mark.parametrize("species", SPECIES)
def test_a_species_has_plenty_of_its_own(species):
    assert len(gestures(species)) >= 150
    assert "sounds" in lists(species)


@pytest.mark.parametrize("pack", PACKS)
@pytest.mark.parametrize("act", ACTS)
def test_an_act_has_five_stories_in_both_tenses(pack, act):
    assert len(lists(pack)[act]) == len(lists(pack)[f"did_{act}"]) >= 5


@pytest.mark.parametrize("pack", PACKS)
def test_lines_are_short_stage_directions(pack):
    style = re.compile(r"\*[a-z][^*]{0,44}[^*.]\*")
    assert [line for line in gestures(pack) if not style.fullmatch(line)] == []


def test_no_line_appears_twice():
    assert repeated(line for pack in PACKS for line in gestures(pack)) == []


def test_base_gives_no_species_the_wrong_body():
    assert [line for line in gestures("base") if ANATOMY.search(line)] == []


@pytest.mark.parametrize("intent", INTENTS)
def test_an_intent_knows_thirty_phrases(intent):
    assert len(lists("base")[f"{intent}.phrases"]) >= 30


def test_no_phrase_is_listed_twice_or_in_two_intents():
    assert repeated(typed_phrases()) == []


def test_negations_stay_neutral():
    assert [phrase for phrase in typed_phrases() if NEGATION.search(phrase)] == []
