"""Pets of other products become ordinary packs."""

import json
import random
import shutil
import tomllib
from contextlib import suppress
from io import BytesIO
from math import dist
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image, ImageColor

from deskpet import DeskpetError
from deskpet.packs.art.scripts import read_art
from deskpet.packs.compiler import BASE, compile_pack
from deskpet.packs.dropped import pack_from_zip
from deskpet.packs.importing.codex import read_codex
from deskpet.packs.importing.files import decode
from deskpet.packs.importing.finding import character_in
from deskpet.packs.importing.ink import colours_in, main_colour
from deskpet.packs.importing.names import role_of
from deskpet.packs.previews.dump import records
from deskpet.packs.starters.folder import start_from_art
from deskpet.parsing.problems import SourceError
from deskpet_firmware.pack.colour import layout
from deskpet_firmware.pack.layout import WORN
from deskpet_firmware.pack.reader import Pack
from support.characters import save_gif
from support.other_pets import BLINK, IRIS, OUTLINE, ROWS, buddy, codex_pet, square
from support.sketches import layer

pytestmark = pytest.mark.slow

TERMS = "For personal use only, and never to be sold, rented, bartered or raffled."


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = codex_pet(tmp_path_factory.mktemp("codex") / "otter", 2, description="Busy\x1b\nbee")
    (folder / "submission.json").write_text(json.dumps({"author": "A. Maker", "license": TERMS}))
    return folder


@pytest.fixture(scope="module")
def imported(original):
    folder = original.parent / "imported"
    start_from_art(folder, [original])
    return folder


@pytest.fixture(scope="module")
def art(imported):
    return read_art([BASE, imported], in_colour=True)


def twin(step):
    return layer(step, "body").part.twin.images[layout.GROWN]


def is_like(colour, name):
    return dist(colour, ImageColor.getrgb(name)) < 32


def zipped(files):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


class TestACodexPet:
    @pytest.mark.parametrize(
        ("clip", "row"),
        [
            ("idle.attentive.ahead", "idle"),
            ("nod", "idle"),
            ("stroll", "right"),
            ("stroll_back", "left"),
            ("greet", "waving"),
            ("happy", "jumping"),
            ("signal_failed", "failed"),
            ("signal_waiting", "waiting"),
            ("signal_working_most", "working"),
            ("signal_done", "review"),
        ],
    )
    def test_each_state_plays_where_it_belongs_in_its_colours(self, art, clip, row):
        for step in art.clips[clip]:
            assert is_like(main_colour(twin(step)), ROWS[row][0])
            assert any(is_like(colour, OUTLINE) for colour in colours_in(twin(step), 48))
            assert not layer(step, "body").mirrored

    def test_the_extra_cells_of_version_2_are_a_pastime_and_no_part_of_its_idle(self, art):
        assert len(art.clips["idle.attentive.ahead"]) == 6
        [gazing] = (steps for entry, steps in art.takes if not entry.inherited)
        assert is_like(main_colour(twin(gazing[0])), "white")

    def test_it_sleeps_with_the_eyes_of_its_blink(self, art, imported):
        def has_iris(clip):
            return any(is_like(one, IRIS) for one in colours_in(head(art.clips[clip][0]), 48))

        def head(step):
            return twin(step).crop((0, 0, twin(step).width, twin(step).height // 2))

        assert tomllib.loads((imported / "art.toml").read_text())["figure"]["blink"] == BLINK
        assert (has_iris("nod"), has_iris("sleep")) == (True, False)

    @pytest.mark.parametrize(("clip", "across"), [("stroll", 0.66), ("stroll_back", 0.34)])
    def test_its_hat_is_on_its_head_and_not_on_its_stick(self, art, clip, across):
        for step in art.clips[clip]:
            [hat] = (placed for placed in step.placed if placed.part == WORN)
            left, top, right, _ = layer(step, "body").box
            assert abs(hat.x - left - across * (right - left)) <= 2
            assert 2 <= hat.y - top <= 8

    def test_it_fits_a_pack_and_the_sprite_cache_with_no_warning(self, imported):
        data, warnings = compile_pack(imported, colour=True)
        pack = Pack(BytesIO(data))
        assert (pack.is_colour, warnings) == (True, [])
        sizes = sorted(size for _, size, *_ in records(pack, layout.SPRITES, layout.SPRITE))
        assert sizes[-10] < layout.CACHE_BYTES // 4  # the largest are the home's

    def test_its_credit_is_kept_whole(self, imported):
        manifest = tomllib.loads((imported / "pack.toml").read_text())
        assert (manifest["author"], manifest["about"]) == ("A. Maker", "Busy bee")
        assert TERMS in (imported / manifest["licence"].removeprefix("see ")).read_text()

    def test_its_manifest_may_spell_out_animations(self, original, tmp_path):
        path = shutil.copytree(original, tmp_path / "copy") / "pet.json"
        tracks = {"running": {"frames": [40, 0], "fps": 4}, "running-left": {"frames": [8, 9]}}
        keys = {"spritesheetPath": ".\\SpriteSheet.webp", "animations": tracks}
        path.write_text("\ufeff" + json.dumps(keys), encoding="utf-8")
        read = {one.name: one.frames for one in read_codex(path).animations}
        assert [frame.milliseconds for frame in read["working"]] == [250, 250]
        assert is_like(main_colour(read["working"][0].image), ROWS["failed"][0])
        assert "running_left" not in read  # it faces right, so the other row is mirrored

    def test_a_row_that_floats_in_its_cells_is_put_on_the_ground(self, tmp_path):
        sheet = Image.new("RGBA", (8 * 48, 9 * 52))
        for place in (0, 20), (0, 52 + 8), (48, 52 + 3):
            sheet.paste(square(), place)
        sheet.save(tmp_path / "spritesheet.webp", lossless=True)
        idle, run = read_codex(tmp_path / "spritesheet.webp").animations
        assert [one.image.getbbox()[3] for one in (*idle.frames, *run.frames)] == [52, 52, 47]

    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            ("{", "not valid JSON"),
            ('{"spritesheetPath": "../otter/spritesheet.webp"}', "in this file's folder"),
            ('{"frame": {"width": 100, "height": 208}}', "whole cells of 100x208"),
            ('{"frame": {"width": 0, "height": 208}}', "frame.width"),
            ('{"animations": {"idle": {"frames": [88]}}}', "no frame 88"),
            ('{"animations": {"idle": {"frames": [7]}}}', "Nothing is drawn in its idle"),
        ],
    )
    def test_a_fault_is_named(self, original, tmp_path, text, cause):
        path = shutil.copytree(original, tmp_path / "otter") / "pet.json"
        path.write_text(text)
        with pytest.raises(SourceError, match=cause):
            read_codex(path)


def test_a_buddy_character_loses_its_background_and_is_slowed_to_this_screen(new):
    buddy(Path("boxy"), {"idle": ["gold", "pink"], "busy": "cyan", "attention": "red"})
    assert new("boxy").exit_code == 0
    art = read_art([BASE, Path("pet")], in_colour=True)
    clips = art.clips | {entry.key: steps for entry, steps in art.takes}
    coats = {"nod": "gold", "pastimes.own_1": "pink", "signal_working": "cyan"}
    for clip, coat in (coats | {"signal_waiting": "red"}).items():
        assert colours_in(twin(clips[clip][0]), 9) - {(0, 0, 0)} == {ImageColor.getrgb(coat)}
    assert min(step.frames for step in clips["idle.attentive.ahead"]) == 4


@pytest.mark.parametrize(
    ("names", "roles"),
    [
        ("happy_cat_idle happy_cat_eat", "idle feed"),
        ("hello_kitty_idle hello_kitty_idle_2 hello_kitty_run", "idle idle stroll"),
        ("walk_left walk_right", "stroll stroll"),
        ("idle_1 idle_2", "idle idle"),
    ],
)
def test_a_word_in_a_pets_own_name_gives_no_role(tmp_path, names, roles):
    files = [tmp_path / f"{name}.png" for name in names.split()]
    for file in files:
        square("red").save(file)
    with character_in(files, "pet") as character:
        assert [role_of(one.name) for one in character.animations] == roles.split()


def test_loose_animations_of_any_kind_and_size_make_one_pet_of_one_coat(deskpet, tmp_path):
    folder = tmp_path / "dog"
    folder.mkdir()
    (folder / "License.txt").write_text("Drawn by A. Maker.")
    square("blue").save(folder / "icon_red.png")
    for coat in ("blue", "red"):
        save_gif(folder / f"{coat}_idle_8fps.gif", [square(coat, (12, y)) for y in (8, 7)])
        for name, side in (("walk_8fps.webp", 24), ("lie_8fps.apng", 100)):
            first, *rest = (square(coat, (9, y), side, canvas=(120, 110)) for y in (8, 7))
            first.save(folder / f"{coat}_{name}", save_all=True, append_images=rest, lossless=True)
    pack = tmp_path / "red-dog"
    assert "other coats: blue" in deskpet("pack", "new", pack, "--art", folder).stdout
    assert len(list(pack.glob("art/*"))) == len(list(pack.glob("art/red_*"))) == 3
    assert "A. Maker" in (pack / "CREDITS.txt").read_text()
    clips = read_art([BASE, pack]).clips
    widths = [layer(clips[clip][0], "body").part.lit.width for clip in ("nod", "stroll", "sleep")]
    assert max(widths) - min(widths) <= 2


def test_a_dropped_zip_becomes_a_pack_named_after_it(tmp_path):
    folder = buddy(tmp_path / "boxy", {"idle": "gold"})
    files = {f"pets/boxy/{one.name}": one.read_bytes() for one in folder.iterdir()}
    data = zipped(files | {"__MACOSX/pets/manifest.json": "\0"})
    compiled = pack_from_zip(data, "2 Boxy (final).ZIP", colour=True)
    pack = Pack(BytesIO(compiled))
    assert (pack.name, pack.is_colour) == ("boxy-final", True)
    assert pack_from_zip(zipped({"boxy.colour.pack": compiled}), "a.zip", colour=True) == compiled


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"words", "a.zip is not a zip"),
        (lambda: zipped({"pet.json": "{}"})[:-9], "a.zip is a damaged zip"),
        (lambda: zipped({"notes.txt": ""}), "a.zip holds no pet.json"),
        (lambda: zipped({"a/pet.json": "{}", "b/pet.json": "{}"}), "several pets: a, b"),
        (lambda: zipped({"idle.gif": "GIF89a"}), "a.zip.idle.gif: This is not a whole"),
        (lambda: zipped({"idle.gif": bytes(33_000_000)}), "too big"),
        (lambda: zipped({"manifest.json": '{"states": {"idle": "a.gif"}}'}), "states.idle: There"),
    ],
)
def test_a_zip_that_cannot_be_used_is_refused_with_the_cause(data, cause):
    with pytest.raises(DeskpetError, match=cause):
        pack_from_zip(data(), "a.zip", colour=False)


def test_images_that_are_too_large_together_are_refused(new, monkeypatch):
    monkeypatch.setattr("deskpet.packs.starters.images.MAX_PIXELS", 2 * 48 * 32 - 1)
    for name in ("idle.png", "jump.png"):
        square().save(name)
    assert "3,071 pixels in all" in new("idle.png", "jump.png").stderr
    assert not Path("pet").exists()


@pytest.mark.parametrize("suffix", [".gif", ".png", ".webp"])
def test_a_damaged_animation_gives_frames_or_a_plain_error(tmp_path, suffix):
    path, dice = tmp_path / f"idle{suffix}", random.Random(1)
    square().save(path, save_all=True, append_images=[square(nose=1)])
    whole = path.read_bytes()
    for _ in range(150):
        data = bytearray(whole)
        data[dice.randrange(len(data))] = dice.randrange(256)
        path.write_bytes(data[: dice.choice([None, dice.randrange(len(data))])])
        with suppress(SourceError):
            assert all(isinstance(frame.image, Image.Image) for frame in decode(path))
