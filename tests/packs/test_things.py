"""things.toml, as the board's catalogue reads it."""

from io import BytesIO

import pytest

from deskpet.packs.compiler import compile_pack
from deskpet.packs.locate import open_pack
from deskpet.packs.words.things import Thing
from deskpet.parsing.problems import SourceError
from deskpet_firmware.brain.vocabulary import FIRSTS
from deskpet_firmware.pack.catalogue import BOND, KEY, KINDS, Catalogue
from deskpet_firmware.pack.layout import THINGS
from deskpet_firmware.pack.reader import Pack
from support.forgery import tables_of
from support.pack_sources import GENERIC, MANIFEST, write_files, write_plain_base

BASE_THINGS = """
keepsakes.cap = { name = "bottle cap" }
wear.bow = { name = "bow", bond = 40 }
plant = { name = "bean", stages = [0, 100] }
"""


def listed(pack):
    things = Catalogue(pack)
    return {
        things.id(number): (KINDS[things.kind(number)], things.name(number), record[BOND])
        for number, record in enumerate(things)
        if things.id(number) not in FIRSTS
    }


@pytest.fixture
def on_base(tmp_path):
    base = write_files(write_plain_base(tmp_path / "base"), things=BASE_THINGS)

    def build(**files):
        folder = write_files(tmp_path / "moth", **{"pack": MANIFEST, **files})
        return listed(Pack(BytesIO(compile_pack(folder, base).data)))

    return build


def test_a_species_adds_things_and_changes_only_what_it_gives(on_base):
    own = 'keepsakes.wick = { name = "wick" }\nwear.bow.name = "ribbon"\nplant.name = "moss"'
    assert on_base(things=own) == {
        "cap": ("keepsake", "bottle cap", 0),
        "wick": ("keepsake", "wick", 0),
        "bow": ("wear", "ribbon", 40),
        "plant_1": ("plant", "moss", 0),
        "plant_2": ("plant", "moss", 100),
    }


def test_a_known_thing_keeps_its_name_and_a_new_one_needs_one(on_base):
    things = on_base(things="wear.bow.bond = 10\nplant.stages = [5]")
    assert (things["bow"], things["plant_1"]) == (("wear", "bow", 10), ("plant", "bean", 5))
    with pytest.raises(SourceError, match="give it a `name`"):
        on_base(things="wear.scarf.bond = 10")


def test_another_language_inherits_the_things_without_their_names(on_base):
    manifest = MANIFEST + 'language = "it"\nfriend = "amico"'
    things = on_base(pack=manifest, phrases=GENERIC, things='wear.bow.name = "fiocco"')
    assert (things["bow"], things["cap"]) == (("wear", "fiocco", 40), ("keepsake", "", 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('keepsakes.Cap.name = "cap"', "cannot be an id"),
        ('keepsakes.plant_1.name = "cap"', "a plant's stage"),
        ('keepsakes.cap.name = "a {cap}"', "without braces"),
        ('keepsakes.cap.name = "鴨"', "cannot draw"),
        ('keepsakes.cap = { name = "cap", season = "fall" }', "'fall' is unknown"),
        ('keepsakes.cap = { name = "cap", season = "winter", first = "hatched" }', "one of the"),
        ('keepsakes.cap.name = "cap"\nwear.cap.name = "cap"', "is taken"),
        ('wear.cap = { name = "cap", bond = 70000 }', "65535"),
        ('plant = { name = "bean", stages = [5, 5] }', "more bond"),
        ("".join(f'wear.w{n}.name = "w"\n' for n in range(150)), "The limit is 160"),
    ],
    ids=range(10),
)
def test_a_mistake_names_its_cause(species, text, cause):
    assert any(cause in problem.message for problem in species.errors(things=text))


def test_two_ids_that_a_save_would_confuse_are_refused(species):
    seen = {}
    twin = next(
        (seen[thing.key], thing.id)
        for thing in (Thing(f"hat{number}", "wear") for number in range(70_000))
        if seen.setdefault(thing.key, thing.id) != thing.id
    )
    (problem,) = species.errors(things="".join(f'wear.{one}.name = "hat"\n' for one in twin))
    assert f"from '{twin[0]}'" in problem.message


def test_keys_never_change():
    assert (Thing("bottle_cap", "keepsake").key, Thing("first_tag", "first").key) == (54871, 13)


def test_no_shipped_species_mistakes_a_thing_of_another_for_its_own():
    shipped = [Catalogue(open_pack(species)) for species in ("duck", "cat", "teasnail")]
    known = {(one[KEY], things.id(at)) for things in shipped for at, one in enumerate(things)}
    assert len(known) == len(dict(known)) > 120


@pytest.mark.parametrize(
    ("moments", "cause"),
    [
        ('found = ["*finds the {name}*"]', "only slot in this list is {thing}"),
        ('nap = ["*naps on the {thing}*"]', "Remove the braces"),
    ],
)
def test_a_slot_belongs_only_in_its_own_lists(species, moments, cause):
    (problem,) = species.errors(moments=moments)
    assert cause in problem.message


def test_a_catalogue_that_is_cut_short_is_empty(species):
    data = species.compile().data
    assert Catalogue(Pack(BytesIO(data))).count == len(FIRSTS)
    start, count, size = tables_of(data)[THINGS]
    assert list(Catalogue(Pack(BytesIO(data[: start + count * size - 1])))) == []
