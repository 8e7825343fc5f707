from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageFont

from deskpet.packs.bdf import read_bdf
from deskpet.packs.font import default_font
from deskpet.packs.locate import open_pack
from deskpet.parsing.problems import SourceError
from deskpet.parsing.text import normalise_message
from deskpet.storage.places import PACK_SOURCES
from deskpet_firmware.brain.responder import Responder
from deskpet_firmware.pack.font import Font
from support.pack_sources import MANIFEST, as_rows, caption_pages

BDF = """STARTFONT 2.1
FONTBOUNDINGBOX 3 13 0 -2
CHARS 1
STARTCHAR box
ENCODING 9633
DWIDTH 4 0
BBX 3 3 0 0
BITMAP
E0
A0
E0
ENDCHAR
ENDFONT
"""


def with_font(species, content, name="own.bdf", options=""):
    (species.folder / name).write_bytes(content)
    return f'{MANIFEST}[font]\nfile = "{name}"\n{options}'


def drawn(pack):
    (page,) = caption_pages(pack, Responder(pack).moment_caption("cozy", 0))
    return as_rows(page)


def test_the_default_font_covers_latin_and_no_two_ascii_glyphs_are_alike():
    glyphs = default_font().glyphs
    printable = [chr(code) for code in range(32, 127)]
    letters = [chr(code) for code in range(0xA0, 0x180) if chr(code).isalpha()]
    assert {*printable, *letters, *"‘’“”–—…"} <= set(glyphs)
    assert len({glyphs[character] for character in printable}) == len(printable)
    assert {y for glyph in glyphs.values() for _, y in glyph.ink()} == set(range(-9, 2))


def test_a_greek_message_ends_as_greek_pixels():
    pack = open_pack(PACK_SOURCES / "examples" / "greek")
    responder = Responder(pack)
    intent = responder.intent_of(normalise_message("ΚΑΛΗΜΈΡΑ!"))
    answer = responder.message(1, intent, 50, 90)
    assert answer.trace["line"] == "*σε χαιρετά με όλο του το σώμα*"
    (page,) = caption_pages(pack, answer.caption)
    assert [row[:22] for row in as_rows(page)[-10:]] == [
        ".........#............",
        "........#.............",
        "......................",
        ".####..#.#..#..#..##.#",
        "#..#..#...#.#..#.#..#.",
        "#..#..#.#.#.#..#.#..#.",
        "#..#..#.#.#.#..#.#..#.",
        ".##....#.#..###...##.#",
        "............#.........",
        "............#.........",
    ]
    assert responder.intent_of("good morning") == "neutral"
    assert Font(pack).can_draw("Ξένια")


@pytest.mark.parametrize(
    "content", [BDF.encode(), BDF.replace("\n", "\r\n\r\n").encode("utf-8-sig")]
)
def test_a_bdf_shares_its_baseline_with_the_default_glyphs_behind_it(species, content):
    pack = species.pack(pack=with_font(species, content), phrases='generic.cozy = ["*□o*"]')
    assert pack.line_pitch == 13
    assert drawn(pack) == [".....##.", "....#..#", "###.#..#", "#.#.#..#", "###..##."]


def test_a_truetype_font_is_rasterised_the_same_each_time(species):
    font = ImageFont.load_default(10).font_bytes
    manifest = with_font(species, font, "own.ttf", "size = 10")
    assert species.compile(pack=manifest) == species.compile()
    assert drawn(species.pack(phrases='generic.cozy = ["*±*"]'))
    assert "±" not in default_font().glyphs
    assert drawn(species.pack(phrases='generic.cozy = ["*ĸ*"]'))[2] == "##.."  # the default's
    (error,) = species.errors(phrases='generic.cozy = ["*美*"]')
    assert "U+7F8E" in error.message


@pytest.mark.parametrize(
    ("name", "content", "key", "cause"),
    [
        ("own.bdf", BDF.replace("A0\n", ""), "line 11", "not the 3 by 3"),
        ("own.bdf", BDF.replace("DWIDTH 4", "DWIDTH x"), "line 12", "DWIDTH"),
        ("own.bdf", BDF.replace("ENDFONT", ""), "line 13", "ends before ENDFONT"),
        ("own.bdf", 'CHARSET_REGISTRY "KOI8"\n' + BDF, "line 4", "must be ISO10646-1"),
        ("own.bdf", BDF.replace("3 13", "3 17"), "font.file", "the limit is 16"),
        ("own.ttf", "not a font", "font.file", "Use a .bdf, .ttf or .otf"),
    ],
    ids=range(6),
)
def test_a_bad_font_is_explained(species, name, content, key, cause):
    (error,) = species.errors(pack=with_font(species, content.encode(), name))
    assert error.key == key
    assert cause in error.message


def test_a_missing_font_is_explained(species):
    (error,) = species.errors(pack=MANIFEST + 'font.file = "gone.bdf"')
    assert "Put the font beside pack.toml" in error.message


@given(at=st.integers(0, len(BDF)), cut=st.integers(0, 9), junk=st.text("09AF-x \n", max_size=6))
def test_a_damaged_bdf_is_read_or_refused(tmp_path_factory, at, cut, junk):
    path = tmp_path_factory.getbasetemp() / "damaged.bdf"
    path.write_text(BDF[:at] + junk + BDF[at + cut :])
    with suppress(SourceError):
        assert len(read_bdf(path).glyphs) <= 1
