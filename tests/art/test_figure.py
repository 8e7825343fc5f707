"""One drawing, or a few GIFs, make a living pet."""

import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from deskpet.packs.art.figure import Figure
from deskpet.packs.art.rig import Rig
from deskpet.packs.art.scripts import read_art
from deskpet.packs.compiler import BASE
from deskpet.packs.locate import open_pack
from deskpet.packs.sources.art import ArtSource
from deskpet.parsing.problems import Findings, SourceError
from deskpet_firmware.brain.vocabulary import CLIPS, MOODS
from deskpet_firmware.pack.layout import WORN
from support.aseprite import export_sheet
from support.characters import FROG_EYES, blob, enlarged, frog, save_gif
from support.sketches import layer, lit_pixels, picture


def source_of(folder, image, keys=""):
    (folder / "art").mkdir(exist_ok=True)
    image.save(folder / "art/body.png")
    (folder / "art.toml").write_text(f"[figure]\n{keys}")
    return ArtSource([BASE, folder])


@pytest.fixture
def figure(species):
    def figure(image, keys=""):
        source = source_of(species, image, keys)
        return Figure(source, source.figure)

    return figure


def test_a_film_is_found_after_a_comment_however_its_line_ends(species):
    source = source_of(species, frog(), '[clips]\nhappy = "4 # a note\\rbody.png"')
    assert source.film_paths() == [species / "art/body.png"]


@pytest.fixture(scope="module")
def art(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frog")
    source_of(folder, frog())
    return read_art([BASE, folder])


def has_hat(step):
    return any(placed.part == WORN for placed in step.placed)


@pytest.mark.slow
class TestADrawingWithItsOwnFace:
    def test_it_has_one_face_and_no_borrowed_arms(self, art, figure):
        layers = {one.layer for steps in art.clips.values() for s in steps for one in s.placed}
        assert not layers & {"mouth", "cheeks", "left", "right"}
        drawing = figure(frog()).drawing
        lit = lit_pixels(art.clips["idle.attentive.ahead"][0])
        left, top = min(x for x, _ in lit), min(y for _, y in lit)
        drawing = drawing.crop(drawing.getchannel("L").getbbox())
        assert all(drawing.getpixel((x - left, y - top))[0] for x, y in lit)
        assert len(lit) == drawing.getchannel("L").histogram()[-1]

    def test_it_breathes_in_every_mood_and_blinks(self, art):
        for mood in MOODS:
            steps = art.clips[f"idle.{mood}.ahead"]
            assert len({layer(step, "body") for step in steps}) > 1, mood
        looks = (art.clips[f"idle.attentive.{look}"][0] for look in ("ahead", "half", "shut"))
        assert len({picture(step) for step in looks}) == 3

    def test_every_clip_and_pastime_moves(self, art):
        scripts = {name: art.clips[name] for name in CLIPS} | {e.key: s for e, s in art.takes}
        assert [name for name, s in scripts.items() if len({picture(one) for one in s}) < 2] == []

    def test_it_hops_nods_and_sleeps_with_its_eyes_shut(self, art):
        assert min(layer(step, "body").box[3] for step in art.clips["welcome"]) < 60
        heights = [layer(step, "eyes").y for step in art.clips["nod"]]
        assert max(heights) - min(heights) >= 4
        shut = layer(art.clips["idle.attentive.shut"][0], "eyes").part
        assert {layer(step, "eyes").part for step in art.clips["sleep"]} == {shut}

    def test_its_signals_differ(self, art):
        states = [name for name in CLIPS if name.startswith("signal_")]
        assert len({picture(art.clips[name][0]) for name in states}) == len(states)

    def test_its_hat_sits_above_its_eyes(self, art):
        for mood in MOODS:
            for step in art.clips[f"idle.{mood}.ahead"]:
                [hat] = (placed for placed in step.placed if placed.part == WORN)
                assert 4 <= layer(step, "eyes").y - hat.y <= 16, mood


@pytest.mark.parametrize(
    "drawing",
    [
        blob("#dc1e1e", marks="black"),
        blob("black", "white", "white"),
        blob("black", marks="white"),
        blob("white", "black", "black"),
        blob("#2040b0", "#ff00ff", "black"),
        enlarged(blob(marks="black"), 7),
    ],
    ids=["red", "black on white", "black", "white on black", "on magenta", "enlarged"],
)
def test_any_export_gives_the_same_figure_with_no_settings(figure, drawing):
    clean, other = figure(blob(marks="black")), figure(drawing)
    assert (other.drawing.tobytes(), other.eyes) == (clean.drawing.tobytes(), clean.eyes)
    assert len(clean.eyes) == 2


def test_a_pen_drawing_is_shrunk_and_keeps_its_lines(figure):
    page = Image.new("RGB", (401, 400), "white")
    draw = ImageDraw.Draw(page)
    draw.ellipse((50, 50, 350, 350), outline="black", width=4)
    for x in (130, 240):
        draw.ellipse((x, 140, x + 30, 180), "black")
    draw.line((150, 260, 250, 260), "black", 3)
    made = figure(page)
    assert (48 <= made.drawing.height <= 52, len(made.eyes)) == (True, 2)
    assert 0 in made.drawing.getchannel("L").crop((24, 30, 25, 42)).tobytes()


def test_a_small_sprite_is_enlarged_and_its_black_legs_show(figure):
    sprite = Image.new("RGBA", (16, 16))
    sprite.paste("gold", (2, 0, 14, 11))
    sprite.paste("black", (5, 11, 6, 16))
    assert figure(sprite).drawing.size == (36, 48)


def test_a_blank_body_borrows_a_face_unless_it_is_told_not_to(species):
    assert {"mouth", "left"} <= set(Rig(source_of(species, blob())).rest)
    assert "mouth" not in Rig(source_of(species, blob(), "face = 'own'")).rest


def test_eyes_may_be_stated(figure):
    assert figure(frog(), f"eyes = {FROG_EYES}").eyes == figure(frog()).eyes
    assert figure(frog(), "eyes = []").eyes == []
    with pytest.raises(SourceError, match="not on the drawing"):
        figure(frog(), "eyes = [[90, 3, 2, 2]]")


def test_frames_side_by_side_are_not_taken_for_one_creature_in_silence(species):
    strip = Image.new("RGBA", (112, 56))
    for x in (0, 56):
        strip.paste(frog(), (x, 0))
    source = source_of(species, strip)
    Figure(source, source.figure)
    assert "several frames" in source.warnings[species / "art/body.png"].message


@pytest.mark.slow
def test_a_face_under_the_base_face_is_reported(species):
    blob(marks="black").save(species / "art/body.png")
    (species / "art.toml").write_text("[sheets.body]\npivot = [24, 52]")
    findings = Findings()
    read_art([BASE, species], findings)
    assert ["put [figure]" in warning.message for warning in findings.warnings] == [True]


@pytest.mark.slow
def test_a_few_gifs_make_a_pet_that_checks_clean(new, deskpet):
    films = {
        "frog_jump.gif": [frog(), frog(-8, shut=True)],
        "Frog Idle.GIF": [frog(), frog(1)],
        "walk.gif": [frog(-1), frog(-2)],
        "burp.gif": [frog(shut=True), frog(2)],
    }
    for name, frames in films.items():
        save_gif(name, [enlarged(frame, 4) for frame in frames])
    assert "frog_jump.gif plays as happy" in new(*films).stdout
    assert deskpet("pack", "check", "pet", "--strict").exit_code == 0
    art = read_art([BASE, Path("pet")])
    ground, air = art.clips["happy"][0], art.clips["happy"][-1]
    assert layer(ground, "body").y - layer(air, "body").y == 8
    assert has_hat(air) and not layer(air, "eyes")
    idle, blink = (art.clips[f"idle.attentive.{look}"] for look in ("ahead", "shut"))
    assert [step.frames for step in idle] == [4, 4]
    assert all(picture(one) != picture(other) for one, other in zip(idle, blink, strict=True))
    assert layer(art.clips["stroll_back"][0], "body").mirrored
    assert {"pastimes.own_1", "pastimes.read"} <= {entry.key for entry, _ in art.takes}


@pytest.mark.slow
def test_the_tags_of_a_sheet_become_clips(new):
    tags = [("Sleep", 0, 0, {}), ("Idle", 1, 2, {})]
    export_sheet(Path("frog.png"), [frog(2, shut=True), frog(), frog(1)], tags, trim=True)
    assert new("frog.json").exit_code == 0
    written = tomllib.loads(Path("pet/art.toml").read_text())
    assert written["figure"] == {"image": "frog.png:idle"}
    assert written["clips"]["sleep"].startswith("frog.png:sleep light=night")
    assert open_pack("pet").about()["tint"] == 0x54FF6A


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("blank.png", "blank.png: Nothing is drawn"),
        ("Text File.png", "Text File.png: This is not a whole PNG"),
        ("frog.aseprite", "Export it as one"),
        ("lone.json", "There is no lone.png"),
    ],
)
def test_art_that_cannot_be_used_is_named_and_leaves_no_folder(new, name, cause):
    Path(name).write_text("words")
    Image.new("RGB", (20, 20), "white").save("blank.png")
    assert cause in new(name).stderr
    assert not Path("pet").exists()


@pytest.mark.slow
@pytest.mark.usefixtures("new")
def test_a_remix_is_the_same_species_under_a_new_name(deskpet):
    assert deskpet("pack", "new", "lynx", "--from", "duck").exit_code == 0
    assert deskpet("pack", "check", "lynx", "--strict").stdout.startswith("lynx: ")
    for name in ("art.toml", "phrases.toml", "art/body.png"):
        assert Path("lynx", name).read_bytes() == (BASE.parent / "duck" / name).read_bytes()
    assert not Path("lynx/distill").exists()


def test_patches_of_colour_get_a_thin_line_and_are_not_taken_for_eyes(figure):
    toadstool = Image.new("RGBA", (16, 16))
    toadstool.paste("#e07020", (0, 0, 16, 15))
    for x in (3, 10):
        toadstool.paste("white", (x, 2, x + 3, 5))
        toadstool.paste("black", (x + 1, 8, x + 2, 10))
    made = figure(toadstool)
    assert made.eyes == [(12, 24, 15, 30), (33, 24, 36, 30)]
    assert made.drawing.getchannel("L").crop((0, 10, 24, 11)).tobytes().count(0) == 2


@pytest.mark.slow
def test_one_drawing_flashes_onto_a_running_pet(new, deskpet, served_pet):
    frog().save("frog.png")
    assert "two eyes" in new("frog.png").stdout
    assert deskpet("pack", "flash", "pet").exit_code == 0
    assert "* pet" in deskpet("pack", "list").stdout
