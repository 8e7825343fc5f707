"""The page in Chromium and Firefox."""

import shutil
from datetime import datetime

import pytest
from playwright.sync_api import expect

from deskpet.git.repository import Commit
from deskpet.link.events import read_log
from deskpet.packs.preview import screen_image
from deskpet.sim.served import ServedPet
from deskpet.storage.places import PACK_SOURCES
from support.running import Running, eventually

pytestmark = pytest.mark.slow

MARKUP = "<img src=x id=oops>"


def felt(simulator, count):
    """Waits for that many gestures to be over, and returns the last."""
    eventually(lambda: len(read_log(simulator)) >= count)
    *earlier, last = read_log(simulator)
    assert len(earlier) == count - 1
    return last.get("spot", last["kind"])


def pause(simulator):
    """Lets the hand lift, so that the next press is a new gesture."""
    eventually(lambda: not simulator.pet.inputs.held)
    with simulator.lock:
        simulator.pet.run(500)


def test_the_canvas_and_the_ears_show_the_pets_own_screen_and_light(visit, url, simulator):
    simulator.request("selftest", pattern="pads", light=0x004C26)  # a picture that holds still
    page = visit(url)
    lit = """canvas => [...canvas.getContext("2d").getImageData(0, 0, 128, 64).data]
        .filter((_, at) => at % 4 == 3)"""
    wanted = list(screen_image(simulator.pet.screen).convert("L").tobytes())
    assert any(wanted)
    assert page.locator("#screen").evaluate(lit) == wanted
    expect(page.locator("#device")).to_have_css("--light", "rgb(0 255 127.5 / 1)")


def test_signals_show_most_urgent_first_with_their_labels_as_text(visit, url, simulator):
    page = visit(url)
    simulator.request("signal", id="make", state="working")
    simulator.request("signal", id="a", state="waiting", label=MARKUP)
    expect(page.locator("#signals li")).to_have_text([f"Waiting for you {MARKUP}", "Working make"])


def test_pads_take_a_tap_a_hold_and_a_stroke_from_the_pointer(visit, url, simulator):
    page = visit(url)
    page.click("[name=tail]")
    assert felt(simulator, 1) == "tail"

    page.hover("[name=belly]")
    page.mouse.down()
    assert felt(simulator, 2) == "feed"
    page.mouse.up()
    pause(simulator)

    head, back = (page.locator(f"[name={pad}]").bounding_box() for pad in ("head", "back"))
    page.mouse.move(head["x"] + 20, head["y"] + 20)
    page.mouse.down()
    page.mouse.move(back["x"] + 20, back["y"] + 20)
    page.mouse.up()
    assert felt(simulator, 3) == "greet"
    expect(page.locator("#traces li b")).to_have_text(["Greeted", "Fed", "Touched on the tail"])


def test_the_keyboard_alone_works_pads_and_messages(visit, url, simulator):
    page = visit(url)
    keys = page.keyboard
    keys.press("Tab")
    keys.press("Space")
    assert felt(simulator, 1) == "tail"

    keys.down("2")
    keys.press("1")
    keys.up("2")
    assert felt(simulator, 2) == "walk"
    pause(simulator)

    for _ in range(8):
        keys.press("Tab")
    keys.type("1234 and 4\n")  # digits typed here are no presses
    assert felt(simulator, 3) == "message"
    expect(page.get_by_label("Message")).to_be_empty()


def test_a_phone_gets_every_control_without_scrolling_sideways(visit, url, simulator):
    simulator.request("adopt", name="W" * 20, owner="", archetype="curious")
    page = visit(url, viewport={"width": 320, "height": 640}, color_scheme="dark")
    page.click("[name=head]")
    assert felt(simulator, 1) == "head"
    page.click("[name=play]")
    assert felt(simulator, 2) == "play"
    page.select_option("[name=tests]", "failed")
    page.click("text=Show it")
    expect(page.locator("#traces li").first).to_contain_text("tests failed")
    page.select_option("#species", "cat")
    expect(page.locator("#headline")).to_contain_text("the cat")
    page.click("text=1 week")
    expect(page.locator("#status")).to_contain_text("7 days together")
    expect(page.locator("#diary li").first).to_be_visible()
    page.click("#now")
    expect(page.locator("#status")).not_to_contain_text("7 days together")
    page.click("#quiet")
    expect(page.locator("#status")).to_contain_text("keeping quiet")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_names_subjects_and_compile_errors_stay_text(visit, session, start, simulator, tmp_path):
    folder = shutil.copytree(PACK_SOURCES / "examples" / "starter", tmp_path / "otter")
    simulator.request("adopt", name=MARKUP, owner="", archetype="curious")
    session.follow_pack(str(folder))
    session.show_commits([Commit("0" * 40, MARKUP, datetime.now(), [], 1)], page=True)
    page = visit(start())
    (folder / "phrases.toml").write_text(f'["{MARKUP}"]')
    for place in ("#headline", "#demo", "#problems"):
        expect(page.locator(place)).to_be_visible()
        expect(page.locator(place)).to_contain_text(MARKUP)
    expect(page.locator("#oops")).to_have_count(0)


def test_watch_says_when_the_pet_is_away_and_when_it_has_stopped(visit, pet):
    served = ServedPet(pet)
    with Running("watch", "--no-browser", "--port", served.url) as watch:
        with served:
            page = visit(watch.says("Page:"))
            expect(page.locator("#link")).to_have_text("Watching your pet")
            expect(page.locator("#forward")).to_be_hidden()
        expect(page.locator("#away")).to_contain_text(served.url)
        expect(page.locator("[name=feed]")).to_be_disabled()
        with ServedPet(pet, served.port):
            page.click("[name=feed]")
            expect(page.locator("#traces")).to_contain_text("Fed")
    expect(page.locator("#away")).to_contain_text("has stopped")
