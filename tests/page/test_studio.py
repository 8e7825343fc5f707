"""The studio's card, as an author uses it."""

import shutil

import pytest
from playwright.sync_api import expect

from deskpet.storage.places import PACK_SOURCES

pytestmark = pytest.mark.slow

MARKUP = "<img id=oops>"


def test_an_author_saves_sees_it_play_and_plays_the_rest(visit, session, start, tmp_path):
    folder = shutil.copytree(PACK_SOURCES / "examples" / "starter", tmp_path / "otter")
    session.follow_pack(str(folder))
    page = visit(start(), viewport={"width": 390, "height": 800})
    studio, status = page.locator("#studio"), page.locator("#studio-status")
    buttons = page.locator("#studio-list button")

    studio.get_by_label("Repeat").check()  # so that a slow browser misses nothing
    (folder / "phrases.toml").write_text(
        f'[touch.head]\ncozy = ["*{MARKUP}*", "*incomprehensibilities*"]'
    )
    expect(status).to_contain_text(f"Playing *{MARKUP}*")
    expect(page.locator("#studio-warnings")).to_contain_text("touch.head.cozy[2]: A word is split")
    expect(page.locator("#oops")).to_have_count(0)

    studio.get_by_label("Find").fill("HEAD.COZY")
    expect(buttons).to_have_count(2)
    studio.get_by_label("Whose").select_option("Inherited")
    expect(buttons).to_have_count(0)
    studio.get_by_label("Find").fill("")
    studio.get_by_label("Moods").check()
    expect(page.locator("#studio-tally")).to_contain_text("0 of 9 moods are yours")
    buttons.get_by_text("wary").click()
    expect(status).to_have_text("Playing wary")
    expect(page.locator("#screen")).to_be_in_viewport()
    studio.get_by_text("Stop").click()
    expect(status).not_to_contain_text("Playing")

    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    (folder / "phrases.toml").write_text("[touch.head")
    expect(page.locator("#problems")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
