"""The real UF2 on the emulator, through a morning at a desk."""

import json
from pathlib import Path

import pytest

from deskpet.git import hooks
from support.film import Camera, staged
from support.image import booted
from support.repos import Repo, private_environment

pytestmark = pytest.mark.slow

MOTH = Path(__file__).parents[1] / "fixtures" / "pack-v1.pack"  # small, so quick to emulate


def assert_performs(board, camera, pack, clip, line):
    """The panel shows the end of the clip with its caption, and the LEDs one of its cues."""
    frames = list(staged(pack, clip, line))
    ending = {screen for screen, _ in frames[-5:]}
    board.run_until(lambda: ending <= set(camera.screens))
    colours = camera.cut()[1]
    cues = {int.from_bytes(bytes(cue)) for _, cue in frames}
    assert all(pixels == pixels[:1] * 8 for pixels in colours)
    assert any(is_dimmed(pixels[0], cue) for pixels in colours for cue in cues)


def is_dimmed(shown, cue):
    """The same hue at any brightness but none, or else darkness for a dark cue."""
    if not cue:
        return not shown
    shown, cue = shown.to_bytes(3), cue.to_bytes(3)
    scale = max(shown) / max(cue)
    return max(shown) > 8 and list(shown) == pytest.approx([c * scale for c in cue], abs=2)


def tap(board, camera, pad):
    camera.cut()
    board.press(pad)
    board.run(30)
    assert camera.colours, "the LEDs acknowledge the touch before it ends"
    board.release()
    board.run(600)
    return board.request("log")["traces"][-1]


def test_touch_commit_flash_and_power_cycle(duck, tmp_path, monkeypatch, deskpet):
    for name, value in private_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("DESKPET_TIMEOUT", "120")
    board = booted()
    camera = Camera(board, whole_frames=False)

    touch = tap(board, camera, "head")  # it hatches first
    assert (touch["kind"], touch["spot"], touch["table"]) == ("touch", "head", "species.touch")
    assert_performs(board, camera, duck, "head_liked", touch["line"])

    repo = Repo(tmp_path / "project")
    hooks.install(repo.path)
    with board.serve() as url:
        monkeypatch.setenv("DESKPET_PORT", url)
        assert repo.commit("fix: a leak", GIT_AUTHOR_DATE="2026-03-02T02:00:00+09:00") == ""
    commit = board.request("log")["traces"][-1]
    assert (commit["situation"], commit["seq"]) == ("fix.tiny.late_night.none.first", 2)
    assert_performs(board, camera, duck, commit["reaction"], commit["line"])

    moth = MOTH.read_bytes()
    with board.serve() as url:
        assert deskpet("pack", "flash", MOTH, "--port", url).exit_code == 0
    bars = {screen[3 * 128 + 74 : 3 * 128 + 124] for screen in camera.cut()[0]}
    assert len({bar for bar in bars if set(bar[1:]) == {0xE8, 0x08}}) >= 3, "a growing bar"
    touch = tap(board, camera, "head")
    assert_performs(board, camera, moth, "head_liked", touch["line"])

    board.power_cycle()
    assert not any(board.screen)
    board.run_until(lambda: any(board.screen))
    board.run(300)
    after = tap(board, camera, "back")
    assert after["seq"] > touch["seq"]
    assert_performs(board, camera, moth, "back_liked", after["line"])
    with board.serve() as url:
        monkeypatch.setenv("DESKPET_PORT", url)
        repo.commit("docs: more", GIT_AUTHOR_DATE="2026-03-02T02:10:00+09:00")
        status = json.loads(deskpet("status", "--json").stdout)
    assert board.request("log")["traces"][-1]["situation"] == "docs.tiny.late_night.none.few"
    assert (status["pack"], status["commits"]) == ("moth", 2)
    assert board.request("health")["problems"] == []
