"""The manual's board files, pack files and scripts for developers work as they are written."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from deskpet.packs.compiler import compile_pack
from deskpet_firmware.show.view import LEAVE
from support import finger
from support.image import booted, image
from support.pack_sources import write_files

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("boards/*/README.md")])
# The file of a pack that each of a page's examples is for, in order.
PACK_FILES = {
    "art": ["art"] * 5,
    "colour": ["colour", "colour_home"],
    "drawings": ["phrases"],
    "home": ["things", "home", "home", "home"],
    "own-moments": ["own_moments", "art"],
    "packs": ["phrases", "messages", "moments", "commit_lines", "commit_rows"],
}
# What the reader is to draw, for the examples that name it.
DRAWINGS = {
    "[sheets.body]": ("body.png", (192, 64)),
    "[sheets.my_keepsakes]": ("my_keepsakes.png", (48, 16)),
    "somersault.gif": ("somersault.gif", (68, 64)),
    "backdrop": ("colour/home/backdrop.png", (280, 240)),
    "moon_and_stars": ("colour/home/moon_and_stars.png", (40, 40)),
}


def examples(page, language="toml"):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


@pytest.mark.parametrize(
    "text", [text for page in PAGES for text in examples(page) if "extends = " in text]
)
def test_board_files(text, tmp_path):
    write_files(tmp_path, mine=text)
    assert image(str(tmp_path / "mine.toml")).stat().st_size


@pytest.mark.slow
def test_a_colour_display_on_a_pico(tmp_path):
    write_files(tmp_path, mine=examples(ROOT / "docs/boards.md")[-1])
    board = booted(str(tmp_path / "mine.toml"))
    assert board.request("packs")["colour"]
    assert board.request("health")["problems"] == []


@pytest.mark.slow
def test_the_emulator_script(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(image("pico", "cat"), "pet.uf2")
    exec(examples(ROOT / "docs/building.md", "python")[0], {})
    assert "'spot': 'head'" in capsys.readouterr().out


@pytest.mark.parametrize("fixture", ["pet", "colour_pet"])
def test_the_scene(fixture, request):
    pet, names = request.getfixturevalue(fixture), {"__package__": "deskpet_firmware.scenes"}
    exec(examples(ROOT / "docs/architecture.md", "python")[0], names)
    presenter = pet.loop.pet.presenter
    presenter.open(names["Hello"](pet.loop.pet))
    pet.run(500)
    assert presenter.scene.name == "hello"
    if pet.has_colour:
        finger.tap_target(pet, LEAVE)
    else:
        pet.press("tail")
        pet.run(200)
    assert presenter.scene.name == "home"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "number"), [(page, n) for page, files in PACK_FILES.items() for n in range(len(files))]
)
def test_pack_files(page, number, tmp_path):
    texts = examples(ROOT / f"docs/{page}.md")
    assert len(texts) == len(PACK_FILES[page])
    write_files(tmp_path, pack='format = 2\nname = "moth"\n', own_moments="[deploy]")
    before = compile_pack(tmp_path, colour=page == "colour").data
    write_files(tmp_path, **{PACK_FILES[page][number]: texts[number]})
    (tmp_path / "art/colour/home").mkdir(parents=True)
    for mention, (name, size) in DRAWINGS.items():
        if mention in texts[number]:
            Image.new("L", size, 255).save(tmp_path / "art" / name)
    assert compile_pack(tmp_path, colour=page == "colour").data != before
