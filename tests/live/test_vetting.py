import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskpet.live.reasons import NoLine
from deskpet.live.vetting import MAX_LINE_LENGTH, tidy, vet


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("\n  The  mug\tis warm. \r\nYou should rest.", "The mug is warm."),
        ("“It’s a crumb…”", "It's a crumb..."),
        ('"Mug" rhymes with "mug"', '"Mug" rhymes with "mug"'),
        ("A crumb. " + "Then a very long story " * 5, "A crumb."),
        ("crumbs " * 20, ("crumbs " * 11).strip()),
        ("z" * 200, "z" * 80),
        ("Is that a crumb?", "Is that a crumb?"),
        ("I said it again, sparkling.", "I said it again, sparkling."),
        ("I try to be round.", "I try to be round."),
    ],
)
def test_accepted(answer, line):
    assert vet(answer) == line


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (" \n ", "empty"),
        ("peep\x1b[2J", "malformed"),
        ("As an AI, I have no feet.", "assistant_phrase"),
        ("HOW CAN I HELP?", "assistant_phrase"),
        ("I’m here to help.", "assistant_phrase"),
        ("<think>", "assistant_phrase"),
        ("You should sleep.", "advice"),
        ("Hm. Maybe try a reboot.", "advice"),
        ("It sounds like a hard day.", "reflective_listening"),
        ("You must be tired.", "reflective_listening"),
        ("I went to the park.", "off_scene"),
        ("Who? Me?", "questions"),
    ],
)
def test_refused(answer, reason):
    with pytest.raises(NoLine) as caught:
        vet(answer)
    assert caught.value.reason == reason


@given(st.text() | st.text('ab .?"\n\t…', min_size=70))
def test_any_answer_becomes_one_short_line(answer):
    line = tidy(answer)
    assert len(line) <= MAX_LINE_LENGTH
    assert line == " ".join(line.split())
