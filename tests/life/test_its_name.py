"""A phrase may have the pet's name or species before or after it."""

import json

import pytest

from deskpet.link.events import send_event


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("good night pip", "rest"),
        ("pip good night", "rest"),
        ("hello duck", "greeting"),
        ("duck are you ok", "concern"),
        ("thank you", "affection"),
        ("thanks pip", "affection"),
        ("pip", "neutral"),
        ("good night pippa", "neutral"),
        ("good night cat", "neutral"),
        ("good pip night", "neutral"),
        ("pip good night duck", "neutral"),
        ("not a good night pip", "neutral"),
    ],
)
def test_the_pet_allows_one_name_and_nothing_else(pet, text, intent):
    pet.request("adopt", name="Pip", owner="", archetype="curious")
    assert send_event(pet, "message", text=text)["intent"] == intent


@pytest.mark.parametrize("name", ["Åsa", "Mr. O’Malley", "Жук", "Pip 🦆"])
def test_any_name_is_understood_as_people_type_it(deskpet, served_pet, name):
    deskpet("adopt", "--name", name)
    trace = json.loads(deskpet("say", f"Good night, {name.upper()}!", "--json").stdout)
    assert trace["intent"] == "rest"
