"""Selections from the compiled duck, against the rules applied to its sources."""

import tomllib
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskpet.parsing.text import normalise_message
from deskpet.storage.places import PACK_SOURCES
from deskpet_firmware.brain.responder import Responder
from deskpet_firmware.brain.vocabulary import ACTIONS, INTENTS, MOODS, SPOTS


def source(pack, name):
    return tomllib.loads((PACK_SOURCES / pack / f"{name}.toml").read_text(encoding="utf-8"))


PHRASES = {"species": source("duck", "phrases"), "base": source("base", "phrases")}
MESSAGES = {"species": source("duck", "messages"), "base": source("base", "messages")}
MOOD_LEVELS = dict(zip(MOODS, product((10, 50, 90), repeat=2), strict=True))
EVENTS = [("touch", spot) for spot in SPOTS] + [(a, "") for a in ACTIONS if a != "message"]


def first_with_lines(kind, spot, mood):
    for table, key in (("touch", spot), ("action", kind), ("generic", None)):
        for layer, phrases in PHRASES.items():
            cells = phrases.get(table, {})
            if lines := (cells if key is None else cells.get(key, {})).get(mood):
                return f"{layer}.{table}", lines
    raise AssertionError("the base pack fills every cell")


@pytest.mark.parametrize(("kind", "spot"), EVENTS)
def test_each_cell_rotates_through_the_first_table_that_has_it(responder, kind, spot):
    for mood, levels in MOOD_LEVELS.items():
        table, lines = first_with_lines(kind, spot, mood)
        traces = [responder.action(seq, kind, spot, *levels).trace for seq in range(len(lines))]
        assert [trace["line"] for trace in traces] == lines
        assert {(trace["table"], trace["count"]) for trace in traces} == {(table, len(lines))}


def test_the_guard_takes_the_next_line_and_wraps(responder):
    count = responder.action(0, "feed", "", 50, 50).trace["count"]
    last = count - 1
    indexes = [
        responder.action(seq, "feed", "", 50, 50).trace["index"]
        for seq in (count, last, last + count, count)
    ]
    assert indexes == [1, last, 0, 1]


def test_each_cell_has_its_own_guard(responder):
    assert responder.action(0, "feed", "", 50, 50).trace["index"] == 0
    assert responder.action(0, "feed", "", 50, 90).trace["index"] == 0
    assert responder.action(0, "play", "", 50, 50).trace["index"] == 0
    assert responder.action(0, "feed", "", 40, 60).trace["index"] == 1


@given(st.lists(st.integers(0, 2**30 - 1), max_size=20), st.sampled_from(EVENTS))
def test_no_line_comes_twice_running(pack, sequence, event):
    responder = Responder(pack)
    lines = [responder.action(seq, *event, 50, 50).trace["line"] for seq in sequence]
    assert all(one != next_one for one, next_one in pairwise(lines))


def test_an_ignored_touch_gets_a_generic_line(responder):
    trace = responder.action(3, "touch", "head", 10, 50, ignored=True).trace
    assert trace["table"].endswith(".generic")
    assert trace["line"] in first_with_lines(None, None, "drowsy")[1]


@pytest.mark.parametrize("intent", INTENTS)
def test_every_listed_phrase_has_its_intent(responder, intent):
    phrases = MESSAGES["base"][intent]["phrases"]
    assert {responder.intent_of(normalise_message(one.upper() + "!")) for one in phrases} == {
        intent
    }


@pytest.mark.parametrize(
    "text", ["", "good night to the bug", "not good night", "i don't love you", "hola good night"]
)
def test_all_else_is_neutral(responder, text):
    assert responder.intent_of(normalise_message(text)) == "neutral"


@pytest.mark.parametrize(
    ("seq", "intent", "ignored", "may_speak", "table"),
    [
        (5, "rest", True, True, "action"),
        (5, "rest", False, True, "sound"),
        (5, "rest", False, False, "intent"),
        (0, "rest", False, True, "intent"),
        (6, "rest", False, True, "intent"),
        (10, "neutral", False, True, "sound"),
        (6, "neutral", False, True, "action"),
    ],
)
def test_message_routing(responder, seq, intent, ignored, may_speak, table):
    trace = responder.message(seq, intent, 50, 50, ignored, may_speak).trace
    assert trace["table"].split(".")[-1] == table
    assert trace["intent"] == ("neutral" if ignored else intent)


@pytest.mark.parametrize("intent", ["rest", "neutral"])
def test_message_lists_have_no_guard(responder, intent):
    first, second = (responder.message(7, intent, 50, 90).trace for _ in range(2))
    assert first == second
    assert first["index"] == 7 % first["count"]


def test_an_intent_list_goes_by_valence_alone(responder):
    lines = MESSAGES["species"].get("rest", {}).get("low") or MESSAGES["base"]["rest"]["low"]
    for arousal in (0, 50, 100):
        assert responder.message(1, "rest", arousal, 32).trace["line"] == lines[1]
