"""Months of life, minute by minute, with a scripted owner."""

from functools import cache
from itertools import pairwise

import pytest

from deskpet_firmware.brain.kinds import KINDS, OCCASION
from deskpet_firmware.brain.life import ARCHETYPES
from deskpet_firmware.brain.life.autonomy import ACTS
from deskpet_firmware.brain.life.life import LESSONS
from deskpet_firmware.brain.life.needs import WANTS
from deskpet_firmware.brain.vocabulary import MOMENTS, MOODS
from support.owner import DAY, Owner, adopted, moments_of, restarted


@cache
def month(archetype, seed=1):
    return Owner(adopted(archetype, seed)).spend(30)


@pytest.mark.slow
@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_a_month_of_ordinary_use_visits_all_nine_moods(archetype):
    assert set(month(archetype).moods) == set(MOODS)


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_it_is_seldom_sour_seldom_ignores_and_does_not_nag(archetype):
    owner = month(archetype)
    assert sum(owner.moods[mood] for mood in ("withdrawn", "wary", "agitated")) < 30 * DAY // 100
    assert 0 < owner.ignored < owner.events // 20
    assert 0 < sum(owner.moments[want] for want in WANTS) <= 2 * 30


@pytest.mark.parametrize(
    ("archetype", "habit"),
    [
        ("curious", "discover"),
        ("exuberant", "hide"),
        ("ethereal", "note"),
        ("timid", "check_on_you"),
    ],
)
def test_each_archetype_has_its_own_habit(archetype, habit):
    assert max(ARCHETYPES, key=lambda other: month(other).moments[habit]) == archetype


def test_exuberant_and_gruff_lead_different_lives():
    exuberant, gruff = month("exuberant"), month("gruff")
    assert exuberant.moods["playful"] > 3 * gruff.moods["playful"]
    assert exuberant.moments["discover"] > gruff.moments["discover"]
    assert gruff.moments["nap"] > exuberant.moments["nap"]


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_neglect_only_makes_it_quiet(archetype):
    life = restarted(month(archetype).life)
    life.set_time(life.clock.minute, 0)
    bond = life.status()["bond"]
    for _ in range(14 * DAY // 5):
        life.tick(5)
        assert life.valence >= 33
    assert life.status()["bond"] == bond
    assert life.status()["needs"]["hunger"] < 100, "it finds its own snacks"


@pytest.mark.slow
def test_the_same_seed_gives_the_same_life_and_another_does_not():
    again = Owner(adopted("curious", seed=1)).spend(30)
    assert (again.life.dump(), again.moods) == (
        month("curious").life.dump(),
        month("curious").moods,
    )
    assert again.life.diary() != month("curious", seed=2).life.diary()


@pytest.mark.slow
def test_every_moment_comes_up_in_a_long_life():
    life = adopted()
    seen = {"adopted", "hatch"} | {name for name, form, _ in KINDS if form == OCCASION}
    for spot, activity in zip(("head", "back", "belly", "tail"), ("play", "walk") * 2, strict=True):
        owner = Owner(life, spots=[spot], activities=[activity, activity, "play"]).spend(95)
        seen |= set(owner.moments)
        life.tick(4 * DAY)
    calm = adopted("exuberant")  # with few memories, so that the slightest are kept too
    for stride in range(10 * DAY // 3):
        if stride % 15 == 0:
            calm.experience("greet", "", False)
        calm.tick(3)
        seen |= set(moments_of(calm)) | {entry["moment"] for entry in calm.diary()[-1:]}
    lessons = {f"teach_{lesson}" for lesson in LESSONS}  # the owner finds some out unaided
    assert (seen | lessons) - set(MOODS) == {name for name, _ in MOMENTS}


def test_fast_forward_lives_the_same_life_as_single_minutes():
    slow, fast = adopted(), adopted()
    for _ in range(2 * DAY):
        slow.tick(1)
    fast.tick(2 * DAY)
    assert (fast.dump(), fast.status()) == (slow.dump(), slow.status())
    assert {entry["moment"] for entry in fast.diary()} <= {f"did_{act}" for act in ACTS}
    assert moments_of(fast) == []


def test_like_diary_entries_take_their_lines_in_turn():
    picks = [e["pick"] for e in month("timid").life.diary() if e["moment"] == "did_check_on_you"]
    assert len(picks) > 2
    assert all((later - earlier) % 4 == 1 for earlier, later in pairwise(picks))
