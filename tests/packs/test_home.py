"""home.toml, and the takes and pastimes of art.toml."""

from io import BytesIO

import pytest

from deskpet.packs.compiler import compile_pack
from deskpet.packs.previews.dump import records
from deskpet.packs.previews.film import mono_stage, picture_screen, screen_of
from deskpet.screens.mono import screen_image
from deskpet_firmware.pack import layout
from deskpet_firmware.pack.reader import Pack
from support.pack_sources import as_rows, write_files
from support.sketches import sketch

RIG = """
[layers]
body = { at = [34, 32] }
hat = { on = "body", at = [0, -10] }
a = {}
"""
CAP = '[sheets.cap]\nof = "wearables"\nparts = "cap"\npivot = [0, 0]\n'


@pytest.fixture(autouse=True)
def drawings(species):
    (species.folder / "art").mkdir()
    sketch("### #..").save(species.folder / "art/cap.png")


def first_frame(pack, clip):
    stage = mono_stage(pack)
    stage.actor.worn = stage.actor.in_hand = "cap"
    stage.play(clip)
    stage.advance()
    image = screen_image(screen_of(stage.draw()))
    lit = {(x - stage.left, y) for x in range(128) for y in range(64) if image.getpixel((x, y))}
    return lit - {(33, 31), (34, 31), (33, 32), (34, 32)}


def test_a_named_picture_is_drawn_from_the_pack_or_else_its_spare(species):
    older = species.pack()
    assert older.picture("cap") is None
    older.spare = species.pack(home=CAP)
    screen = picture_screen(older, "cap", 5, 7)
    assert as_rows(screen) == ["###", "#.."]
    assert screen_image(screen).getbbox() == (5, 7, 8, 9)


@pytest.mark.parametrize(
    ("script", "pixels"),
    [
        ("1", {(35, 24), (36, 24), (37, 24), (35, 25)}),
        ("1 body<", {(32, 24), (31, 24), (30, 24), (32, 25)}),
        ("1 wear=off", set()),
        ("1 body=-", set()),
        ("1 wear=off a=keepsake@5,6", {(5, 6), (6, 6), (7, 6), (5, 7)}),
    ],
)
def test_the_places_of_a_worn_thing_and_a_keepsake(species, script, pixels):
    pack = species.pack(home=CAP + "[wear]\nat = [1, 2]", art=f'{RIG}[clips]\nnod = "{script}"')
    assert first_frame(pack, "nod") == pixels


def test_a_pastime_with_the_keepsake_prop_waits_for_a_keepsake(species):
    art = RIG + '[pastimes.look]\nsteps = "5 a=keepsake"\n[pastimes.sit]\nsteps = "5"\nbond = 2'
    takes = records(species.pack(art=art), layout.TAKES, layout.TAKE)
    assert [take[-2:] for take in takes] == [(0, layout.ANY_KEEPSAKE), (2, layout.NO_THING)]


@pytest.mark.slow
def test_a_sheet_with_the_name_of_a_base_sheet_takes_none_of_its_pictures_away(species):
    sketch("##").save(species.folder / "art/keepsakes.png")
    write_files(species.folder, home='[sheets.keepsakes]\nof = "keepsakes"\nparts = "maple"')
    pack = Pack(BytesIO(compile_pack(species.folder).data))
    assert as_rows(picture_screen(pack, "maple", 9, 9)) == ["##"]
    assert pack.picture("acorn")


def test_the_tint_and_spots_reach_the_pet(species):
    spots = "head = [1, 2], back = [3, 4], belly = [5, 6], tail = [7, 8]"
    manifest = f'format = 2\nname = "moth"\ntint = "#102030"\nspots = {{ {spots} }}'
    about = species.pack(pack=manifest).about()
    assert (about["tint"], about["spots"]) == (0x102030, [[1, 2], [3, 4], [5, 6], [7, 8]])


@pytest.mark.parametrize(
    ("stem", "text", "key", "cure"),
    [
        ("home", "[sheets.cup]", "sheets.cup", "There is no art/cup.png"),
        ("home", CAP.replace("[0, 0]", "[40, 0]"), "sheets.cap", "within 24 pixels"),
        ("home", CAP.replace("wearables", "hats"), "sheets.cap.of", "'wearables'"),
        ("home", '[wear]\non = "bdy"', "wear", "Did you mean 'body'?"),
        ("home", "[scenery]\nrug = { at = [0, 0] }", "scenery.rug", "no part 'rug'"),
        ("home", '[plant]\nsheet = "fern"\nat = [0, 0]', "plant", "no sheet 'fern'"),
        (
            "home",
            '[sheets.cap]\n[scenery]\nrest = { at = [0, 0], furnishing = "rug" }',
            "scenery.rest.furnishing",
            "no furnishing 'rug'",
        ),
        ("art", '[pastimes.a]\nsteps = "1"\nkeepsake = "x"', "pastimes.a.keepsake", "no keepsake"),
        ("art", '[pastimes.a]\nsteps = "1"\nseasons = ["fall"]', "pastimes.a.seasons[1]", "fall"),
        ("art", '[takes.a]\nsteps = "1"\nof = "nodd"', "takes.a.of", "Did you mean 'nod'?"),
        ("art", '[takes.a]\nsteps = "x"\nof = "nod"', "takes.a.steps", "length in frames"),
    ],
)
def test_a_mistake_names_its_file_key_and_cure(species, stem, text, key, cure):
    (error,) = species.errors(**{stem: text})
    assert (error.file.stem, error.key) == (stem, key)
    assert cure in error.message
