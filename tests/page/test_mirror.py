"""What the page is told, and what that costs the pet."""

from types import SimpleNamespace

import pytest

from deskpet.link.events import send_event
from deskpet.link.signals import describe_signals
from deskpet.page.feed import Feed
from deskpet.page.mirror import Mirror
from deskpet.page.why import explain


def test_each_trace_is_reported_once_even_across_a_restart(pet):
    feed = Feed()
    mirror = Mirror(feed)
    for _ in range(10):  # more than one page of the log
        send_event(pet, "greet")
    assert len(mirror.refresh(pet)) == 10
    assert mirror.refresh(pet) == []
    pet.restart()
    fed = send_event(pet, "feed")
    assert [trace["seq"] for trace in mirror.refresh(pet)] == [fed["seq"]]
    assert [shown["event"] for shown in feed.parts["traces"]] == ["Fed"] + ["Greeted"] * 10


def test_a_pet_at_rest_is_asked_only_for_its_screen(pet):
    asked = []
    counted = SimpleNamespace(request=lambda op: asked.append(op) or pet.request(op))
    feed = Feed()
    feed.viewers = 1
    mirror = Mirror(feed)
    mirror.refresh(pet)
    mirror.refresh(counted)
    assert asked == ["screen"]


def test_signals_and_the_focus_timer_are_published(pet):
    feed = Feed()
    pet.request("focus", minutes=25)
    pet.request("signal", id="make", state="done")
    pet.request("signal", id="a1", state="waiting", label="agent")
    pet.run(5000)
    Mirror(feed).refresh(pet)
    assert describe_signals(feed.parts["signals"]) == (
        "Waiting for you: agent. Done: make. Working: focus, 25 min left."
    )


def test_a_viewer_gets_everything_and_then_only_changes():
    feed = Feed()
    feed.publish(screen=1, diary=[])
    viewer = feed.follow()
    assert next(viewer) == {"screen": 1, "diary": []}
    feed.publish(screen=2, diary=[])
    feed.publish(screen=3)
    assert next(viewer) == {"screen": 3}
    assert feed.viewers == 1
    viewer.close()
    assert feed.viewers == 0


def test_a_commits_odds_are_those_of_the_draw(pet):
    trace = send_event(pet, "commit", situation="fix.tiny.morning.passed.first")
    trace |= {"reaction": "nod", "weights": {"happy": 10, "nod": 25, "tiny_salute": 15}}
    assert explain(trace | {"history": ["happy", "cozy"]})["why"] == (
        "It drew nod (seen, and fine) from nod 50%, tiny salute 30%, happy 20%. "
        "Having just done happy, it was less likely to again."
    )


@pytest.mark.parametrize(
    ("kind", "fields", "changes", "why"),
    [
        ("touch", {"spot": "head"}, {"arousal": 0, "valence": 99}, "It felt cozy: line"),
        ("feed", {}, {"ignored": True}, "not paying attention"),
        ("feed", {}, {"count": 0}, "only moved"),
        ("message", {"text": "good morning"}, {}, "recognised a greeting"),
        ("message", {"text": "zxq"}, {}, "not words that it knows"),
        ("message", {"text": "zxq"}, {"live": "timeout"}, "no line (timeout)"),
        ("message", {"text": "zxq"}, {"table": "model"}, "live model wrote"),
        ("message", {"text": "zxq"}, {"table": "sound"}, "tiny sound"),
        ("cheer", {}, {}, "for the occasion"),
    ],
)
def test_each_way_of_choosing_a_line_has_its_why(pet, kind, fields, changes, why):
    assert why in explain(send_event(pet, kind, **fields) | changes)["why"]
