"""Months and years with the weekday owner, on the whole firmware."""

import json
from functools import cache

import pytest

from deskpet.packs.locate import open_pack, pack_bytes
from deskpet.sim.lifetime import Lifetime, Showing, live
from deskpet.sim.lifetime_report import figures
from deskpet_firmware.brain.life import ARCHETYPES
from deskpet_firmware.brain.vocabulary import MOMENTS
from deskpet_firmware.pack.catalogue import COMES_WITH, KEEPSAKE, KIND, Catalogue


@cache
def lived(species, days, **options):
    return live(pack_bytes(species), days, **options)


def test_the_figures_count_what_they_say():
    showings = [Showing(1, "nap", "a"), Showing(1, "nap", "a"), Showing(8, "nap", "a")]
    showings += [Showing(8, "in_spring", "b", idle=True)] * 2
    album = [{"id": "cap", "kind": "keepsake", "date": "2027-01-11"}]
    found = figures(Lifetime(9, showings, touch_moods=["cozy"] * 3 + ["alert"], album=album))
    assert found["commonest_line"] == {"line": "a", "times": 3}
    assert (found["repeats_within_a_day"], found["idle_repeats_within_a_day"]) == (2, 1)
    assert (found["touch_moods"], found["keepsakes"]) == ({"cozy": 0.75, "alert": 0.25}, 1)
    assert found["weeks"] == [
        {"new_lines": 1, "new_things": []},
        {"new_lines": 1, "new_things": ["cap"]},
    ]


def test_the_command_reports_and_draws(deskpet, tmp_path):
    assert "moods at a touch" in deskpet("pack", "live", "cat", "--days", 2, "-o", tmp_path).stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["day-001.png", "day-002.png"]
    found = json.loads(deskpet("pack", "live", "--days", 1, "-o", tmp_path, "--json").stdout)
    assert found["lines_shown"] > 23 and "hatched" in found["weeks"][0]["new_things"]


@pytest.mark.slow
@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_ordinary_use_spends_real_time_in_five_moods(archetype):
    found = figures(lived("duck", 26, archetype=archetype))
    assert max(found["touch_moods"].values()) <= 0.5
    assert sum(share >= 0.05 for share in found["desk_moods"].values()) >= 5


@pytest.mark.slow
def test_what_comes_unprompted_goes_through_its_whole_list_first():
    lifetime = lived("duck", 90)
    on_screen = [one for one in lifetime.showings if one.idle or one.key in dict(MOMENTS)]
    retold = [one for one in on_screen if one.key.startswith("did_")]  # a few of the diary's lines
    assert {one.line for one in retold} <= {one.line for one in lifetime.diary}
    for showings in ([one for one in on_screen if one not in retold], lifetime.diary):
        assert len(showings) > 500
        for key in {one.key for one in showings}:
            lines, count = [one.line for one in showings if one.key == key], lifetime.lengths[key]
            assert len(set(lines[:count])) == len(lines[:count]), key
            assert lines[count:] == lines[:-count], key


@pytest.mark.slow
def test_ninety_days_fill_a_shelf_and_repeat_no_idle_caption_within_a_day():
    found = figures(lived("duck", 90))
    assert found["keepsakes"] >= 10
    assert found["idle_captions"] > 50 and found["idle_repeats_within_a_day"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("species", "seed", "archetype"),
    [("duck", 1, "curious"), ("cat", 2, "gruff"), ("teasnail", 3, "ethereal")],
)
def test_every_week_of_a_year_brings_a_new_thing_and_more_are_left(species, seed, archetype):
    found = figures(lived(species, 364, seed=seed, archetype=archetype))
    assert [week for week, new in enumerate(found["weeks"], 1) if not new["new_things"]] == []
    things = Catalogue(open_pack(species))
    had = {thing for week in found["weeks"] for thing in week["new_things"]}
    left = [one for at, one in enumerate(things) if things.id(at) not in had]
    assert sum(one[KIND] == KEEPSAKE and not one[COMES_WITH] for one in left) >= 10


@pytest.mark.slow
def test_after_a_month_away_it_goes_on_where_it_left_off():
    before = lived("duck", 26, archetype="curious").album
    after = lived("duck", 63, away=range(27, 57)).album
    assert [thing["id"] for thing in after[: len(before)]] == [thing["id"] for thing in before]
    since = after[len(before) :]
    assert since[0]["id"] == "first_homecoming" and len(since) > 2


def test_the_pictures_show_a_pet_that_has_left_its_egg(pet, duck):
    def creature(screen):
        return [screen[row + 48 : row + 80] for row in range(256, 768, 128)]

    egg = set()
    for _ in range(200):
        pet.run(100)
        egg.add(str(creature(pet.screen)))
    assert str(creature(live(duck, 1).screens[1])) not in egg
