"""Reloading a pack and playing the demo, a step at a time."""

import shutil
import time

import pytest

from deskpet.page.feed import Feed
from deskpet.sim.demo import Demo, latest_commits
from deskpet.sim.reload import Reloader
from deskpet.storage.places import PACK_SOURCES


def active_pack(simulator):
    return next(pack for pack in simulator.request("packs")["packs"] if pack["active"])


@pytest.mark.slow
def test_a_save_reloads_and_a_bad_one_leaves_the_last_pack_playing(simulator, tmp_path):
    folder = shutil.copytree(PACK_SOURCES / "examples" / "starter", tmp_path / "otter")
    feed = Feed()
    reloader = Reloader(simulator, str(folder), feed)
    first = active_pack(simulator)
    assert not first["built_in"]

    def after_saving(name, text):
        (folder / name).write_text(text)
        assert reloader.step() == ""  # the editor may not have finished
        return reloader.step()

    assert after_saving(".phrases.toml.swp", "") == ""
    assert "phrases.toml" in after_saving("phrases.toml", "[touch.head")
    assert "phrases.toml" in feed.parts["problems"]
    assert active_pack(simulator) == first
    assert reloader.step() == ""

    assert "Reloaded" in after_saving("phrases.toml", '[touch.head]\ncozy = ["*floats*"]\n')
    assert feed.parts["problems"] == ""
    assert active_pack(simulator)["checksum"] != first["checksum"]


def test_the_demo_waits_for_its_page_then_shows_each_commit_in_turn(pet, repo, monkeypatch):
    repo.commit("feat: one")
    repo.commit("docs: two")
    commits, feed, clock = latest_commits(repo.path), Feed(), [0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    demo = Demo(pet, commits, feed, page=True)

    def shown_at(second):
        clock[0] = second
        return demo.step() and feed.parts["demo"]["subject"]

    assert shown_at(0) == ""
    feed.viewers = 1
    assert [shown_at(second) for second in (1, 2, 7, 99)] == ["feat: one", "", "docs: two", ""]
    assert feed.parts["demo"]["situation"] == pet.request("log")["traces"][1]["situation"]
    demo.restart()
    assert shown_at(100) == "feat: one"
