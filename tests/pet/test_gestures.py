"""Each script reads as a hand would move: pads held, then for how many milliseconds."""

import pytest

from support.stories import hatch


def events(pet, *script):
    for held, milliseconds in zip(script[::2], script[1::2], strict=True):
        pet.release()
        pet.press(*held.split())
        pet.run(milliseconds)
    pet.release()
    pet.run(1000)
    return [trace.get("spot", trace["kind"]) for trace in pet.request("log")["traces"]]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (("head", 80), ["head"]),
        (("back", 80), ["back"]),
        (("belly", 80), ["belly"]),
        (("tail", 80), ["tail"]),
        (("head", 100, "head back", 50, "back", 100), ["greet"]),
        (("head", 100, "", 120, "back", 100), ["greet"]),
        (("belly", 900), ["feed"]),
        (("belly", 6000), ["feed"]),
        (("back", 80, "", 120, "back", 80), ["play"]),
        (("back", 100, "back tail", 50, "tail", 100), ["walk"]),
        (("back", 100, "", 100, "tail", 100), ["walk"]),
        (("head", 90, "", 40, "back", 90, "", 40, "tail", 90), ["greet"]),
        (("head", 3000), ["head"]),
        (("head", 1000), ["head"]),
        (("head", 1000, "", 900, "back", 80), ["head", "back"]),
        (("head back belly tail", 200), ["head"]),
        (("head", 80, "", 600, "back", 80), ["head", "back"]),
        (("back", 80, "", 600, "back", 80), ["back", "back"]),
        (("head", 80, "", 100, "head", 80), ["head", "head"]),
        (("head", 80, "", 100, "belly", 900), ["head", "feed"]),
        (("tail", 80, "", 100, "back", 80), ["tail", "back"]),
        (("back", 10, "", 10, "back", 80), ["back"]),
        (("tail", 80, "", 10, "tail", 10), ["tail"]),
        (("feed", 50, "", 50, "walk", 2000), ["feed", "walk"]),
    ],
)
def test_one_gesture_is_one_event(pet, script, expected):
    assert events(pet, *script) == expected


@pytest.mark.parametrize(("pads", "expected"), [("head back", "greet"), ("back tail", "walk")])
@pytest.mark.parametrize(
    ("on_first", "between", "on_second"),
    [(750, 0, 750), (1450, 0, 50), (500, 500, 500), (400, 700, 400), (1000, 300, 200)],
)
def test_a_stroke_may_take_a_second_and_a_half(pet, pads, expected, on_first, between, on_second):
    first, second = pads.split()
    assert events(pet, first, on_first, "", between, second, on_second) == [expected]


def test_holding_head_and_tail_toggles_quiet_and_is_no_touch(pet):
    assert events(pet, "head", 60, "head tail", 900) == []
    assert pet.request("settings")["settings"]["quiet"]
    assert events(pet, "head tail", 900) == []
    assert not pet.request("settings")["settings"]["quiet"]


@pytest.mark.parametrize("script", [("tail", 900), ("tail", 5000), ("menu", 50)])
def test_holding_the_tail_opens_the_menu_and_is_no_touch(pet, script):
    assert events(pet, "tail", 900) == ["tail"]  # an egg has no menu, so that hatches it
    assert events(pet, *script) == ["tail"]
    assert pet.loop.pet.presenter.scene.name == "menu"


@pytest.mark.parametrize("script", [("back", 100, "tail", 2000), ("tail", 100, "head tail", 2000)])
def test_a_finger_left_on_the_tail_after_another_gesture_opens_no_menu(pet, script):
    events(pet, "head", 80)
    events(pet, *script)
    assert pet.loop.pet.presenter.scene.name == "home"


def test_a_touch_shows_on_the_leds_and_in_the_eyes_before_the_gesture_is_known(pet):
    hatch(pet)
    pet.run(900)
    light, screen = pet.light, pet.screen
    pet.press("head")
    pet.run(10)
    assert pet.light != light
    assert pet.screen != screen
    assert pet.request("log")["traces"] == []
