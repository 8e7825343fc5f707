import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskpet.parsing.text import normalise_message, owner_name


@pytest.mark.parametrize(
    ("typed", "normalised"),
    [
        ("  Good \t NIGHT!!\n", "good night"),
        ("good,night", "good night"),
        ("I’m tired…", "i'm tired"),
        ("I´m 'tired'", "i'm tired"),
        ("love you ❤️👩‍👩‍👧", "love you"),
        ("Ｈｅｌｌｏ", "hello"),
        ("Grüß dich", "grüss dich"),
        ("cafe\u0301", "café"),
        ("good\u00adnight", "goodnight"),
        ("नमस्ते!", "नमस्ते"),
        ("?!", ""),
        ("a" * 199 + " b", "a" * 199),
    ],
)
def test_messages_are_normalised(typed, normalised):
    assert normalise_message(typed) == normalised


@pytest.mark.slow
@given(st.text(max_size=300))
def test_a_normalised_message_is_short_printable_and_settled(text):
    message = normalise_message(text)
    assert len(message) <= 200
    assert message.isprintable()
    assert normalise_message(message) == message


@pytest.mark.parametrize("name", ["Sam", "Zoë", "Ελένη", "प्रिया", "美咲", "W" * 20])
def test_a_word_in_any_script_is_a_name(name):
    assert owner_name(f" {name}\n") == name


@pytest.mark.parametrize(
    "text",
    ["", "Sam Lee", "R2D2", "O'Neil", "{name}", "🦆", "W" * 21, "\u0301a", "x" + "\u0301" * 9],
)
def test_anything_else_is_no_name(text):
    assert owner_name(text) == ""


def test_a_name_is_composed_so_that_the_font_has_its_letters():
    assert owner_name("Zoe\u0308") == "Zoë"
