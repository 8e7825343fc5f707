import errno
import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from PIL import Image

from deskpet import DeskpetError
from deskpet.link import connect
from deskpet.link.flash import flash_pack
from deskpet.packs.compiler import compile_pack
from deskpet.packs.locate import open_pack, pack_bytes
from deskpet.storage.places import COMPILED_PACKS, PACK_SOURCES

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.mark.slow
def test_a_new_pack_checks_clean_and_builds(deskpet):
    assert deskpet("pack", "new", "Moth").exit_code == 0
    assert deskpet("pack", "check", "Moth", "--strict").exit_code == 0
    assert deskpet("pack", "build", "Moth", "-o", "out/m.pack").exit_code == 0
    assert open_pack("out/m.pack").name == "moth"


@pytest.mark.slow
def test_a_new_pack_flashes_onto_a_running_pet(deskpet, served_pet):
    deskpet("pack", "new", "moth")
    Path("moth/phrase.toml").touch()
    assert "Did you mean 'phrases.toml'" in deskpet("pack", "flash", "moth").stderr
    assert "* moth" in deskpet("pack", "list").stdout
    assert "using duck" in deskpet("pack", "remove", "Moth").stdout


def test_new_never_overwrites(deskpet):
    Path("moth").mkdir()
    Path("moth/pack.toml").write_text("mine")
    assert "already exists" in deskpet("pack", "new", "moth").stderr
    assert Path("moth/pack.toml").read_text() == "mine"


@pytest.mark.parametrize("was_there", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        ["new", "moth"],
        ["new", "moth", "--art", str(PACK_SOURCES / "examples/starter/art/body.png")],
        ["translate", "cat", "moth", "--language", "de"],
    ],
)
def test_a_full_disk_leaves_no_half_made_pack(deskpet, monkeypatch, command, was_there):
    if was_there:
        Path("moth").mkdir()
    monkeypatch.setattr(
        "os.fsync", Mock(side_effect=[None, OSError(errno.ENOSPC, "No space left on device")])
    )
    assert "No space left on device" in deskpet("pack", *command).stderr
    assert list(Path().rglob("*")) == [Path("moth")] * was_there


def test_a_preview_keeps_a_copy_of_a_drawing_that_it_would_replace(deskpet):
    Path("feed.gif").write_text("mine")
    said = deskpet("pack", "preview", "--clip", "feed", "-o", ".").stderr
    assert Path(said.partition("kept in ")[2].removesuffix(".\n")).read_text() == "mine"


@pytest.mark.slow
def test_a_build_is_for_every_board_unless_one_is_named(deskpet):
    assert "--board touch-lcd" in deskpet("pack", "build", "cat").stdout
    deskpet("pack", "build", "cat", "--board", "touch-lcd")
    assert not open_pack("cat.pack").is_colour and open_pack("cat.colour.pack").is_colour
    shutil.make_archive("../both", "zip")
    for colour in (False, True):
        assert open_pack("../both.zip", colour=colour).is_colour == colour


@pytest.mark.slow
def test_check_finds_what_is_wrong_only_in_colour(deskpet):
    deskpet("pack", "new", "moth")
    Path("moth/art/colour").mkdir()
    shutil.copy("moth/art/body.png", "moth/art/colour")
    assert "which is 3 times that" in deskpet("pack", "check", "moth").stderr


@pytest.mark.parametrize(
    "command",
    [
        ["pack", "flash"],
        ["pack", "live"],
        ["pack", "preview", "--board", "pico"],
        ["firmware", "build", "--board", "pico", "-o", "pet.uf2", "--pack"],
    ],
)
def test_a_colour_file_is_refused_for_an_oled(deskpet, served_pet, command):
    result = deskpet(*command, COMPILED_PACKS / "cat.colour.pack")
    assert "This cat is compiled for a colour screen" in result.stderr
    assert list(Path().iterdir()) == []


@pytest.mark.slow
def test_an_oled_pet_itself_refuses_a_colour_pack(served_pet, species, plain_base):
    with connect(None) as pet:
        with pytest.raises(DeskpetError, match="for a colour screen"):
            flash_pack(pet, compile_pack(species.folder, plain_base, colour=True).data)
        assert [pack["name"] for pack in pet.request("packs")["packs"]] == ["duck"]


@pytest.mark.slow
def test_a_copy_of_the_base_pack_draws_no_warning(deskpet):
    deskpet("pack", "new", "plain", "--from", "base")
    assert deskpet("pack", "check", "plain", "--strict").exit_code == 0


@pytest.mark.slow
def test_a_colour_preview_has_pages_that_a_person_can_look_at(deskpet):
    assert deskpet("pack", "preview", "base").exit_code == 0
    pages = {path.stem: Image.open(path) for path in Path("preview").glob("*.png")}
    assert {"sheet", "sheet-2", "coats", "home", "wear", "things", "captions", "font"} <= set(pages)
    assert max(max(page.size) for page in pages.values()) <= 2000
    film = Image.open("preview/greet.gif")
    assert film.size == (280, 240) and film.n_frames > 2


def test_new_refuses_a_name_that_no_pack_can_have(deskpet):
    assert "cannot name a pack" in deskpet("pack", "new", "my moth").stderr
    assert not Path("my moth").exists()


@pytest.mark.slow
def test_a_failed_build_keeps_the_old_file_and_prints_no_escape_codes(deskpet, species):
    (species.folder / "phrases.toml").write_text('generic.cozy = ["\\u001b[2J"]')
    Path("moth.pack").write_text("old")
    result = deskpet("pack", "build", str(species.folder))
    assert result.exit_code == 1
    assert "phrases.toml: generic.cozy[1]: " in result.stderr
    assert "\\x1b[2J" in result.stderr
    assert Path("moth.pack").read_text() == "old"


@pytest.mark.slow
def test_strict_fails_on_a_warning(deskpet, species):
    (species.folder / "phrase.toml").write_text("")
    result = deskpet("pack", "check", str(species.folder), "--strict")
    assert result.exit_code == 1
    assert "Warning: " in result.stderr


def test_a_folder_without_a_manifest_is_explained(deskpet):
    assert "deskpet pack new" in deskpet("pack", "check", ".").stderr


@pytest.mark.slow
def test_a_body_redrawn_in_black_draws_a_warning_though_its_arms_are_lit(deskpet):
    deskpet("pack", "new", "moth")
    Image.new("L", (48, 55), 0).save("moth/art/body.png")
    assert "Nothing of 'body' is lit" in deskpet("pack", "check", "moth").stderr


def test_a_mistyped_folder_is_explained(deskpet):
    assert "'mth' is no source folder" in deskpet("pack", "check", "mth").stderr


def test_build_never_replaces_a_source(deskpet, species):
    manifest = species.folder / "pack.toml"
    assert "Name a .pack" in deskpet("pack", "build", species.folder, "-o", manifest).stderr
    assert "moth" in manifest.read_text()


@pytest.mark.slow
def test_a_folder_hides_a_shipped_pack_only_if_it_is_a_pack():
    Path("cat").mkdir()
    assert pack_bytes("cat") == (COMPILED_PACKS / "cat.pack").read_bytes()
    shutil.copytree(FIXTURES / "pack-v1", "cat", dirs_exist_ok=True)
    assert open_pack("cat").name == "moth"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-1] + b"\xff", "checksum"),
        (lambda data: data[:4] + b"\x05" + data[5:], "format 5"),
        (lambda data: b"GIF89a" + data, "not a compiled pack"),
    ],
)
def test_a_bad_compiled_file_is_refused(damage, cause):
    Path("bad.pack").write_bytes(damage((FIXTURES / "pack-v1.pack").read_bytes()))
    with pytest.raises(DeskpetError, match=cause):
        pack_bytes("bad.pack")


def test_an_unknown_pack_gets_a_suggestion():
    with pytest.raises(DeskpetError, match="Did you mean 'duck'"):
        pack_bytes("Duck")


@pytest.mark.slow
@pytest.mark.parametrize("pack", ["pack-v1", "pack-v1.pack"])
def test_format_1_still_answers(deskpet, pack):
    mood = {"arousal": 20, "valence": 80}
    commit = {"kind": "commit", "situation": "fix.tiny.morning.passed.first", "name": "Zoë"}
    events = [
        {"seq": 1, "kind": "touch", "spot": "head", **mood},
        {"seq": 2, "kind": "message", "text": "Lamp!", **mood},
        {"seq": 3, "kind": "cheer"},
        {"seq": 4, **commit},
        {"seq": 5, "kind": "message", "text": "", **mood},
    ]
    arguments = ["replay", "-", "--pack", str(FIXTURES / pack)]
    result = deskpet(*arguments, input="\n".join(map(json.dumps, events)))
    lines = [json.loads(line)["line"] for line in result.stdout.splitlines()]
    assert lines == ["*folds its wings*", "*circles a □*", "*flutters*", "Bright, Zoë.", "fft."]
