"""The real UF2 on the emulator, beside two jobs and a coding agent."""

import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from support.agents import payload
from support.film import staged
from support.image import booted
from support.repos import private_environment
from support.signals import colour_of, pixels_apart

POSES = ("waiting", "failed", "done", "working", "working_more", "working_most")
# `deskpet run` as it is, but for a time to live that takes less emulating.
TTL_SECONDS = 3
RUN = f"""
from deskpet.cli import main
from deskpet.signals import job
job.TTL_SECONDS, job.RENEWAL_SECONDS = {TTL_SECONDS}, 2
main(["run", "--", "cat"])
"""


@pytest.mark.slow
def test_the_most_urgent_shows_and_nothing_is_left_behind(duck, tmp_path, monkeypatch, deskpet):
    for name, value in private_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("DESKPET_TIMEOUT", "120")
    frames = {screen: pose for pose in POSES for screen, _ in staged(duck, f"signal_{pose}")}
    board = booted()

    def seen():
        screen = board.screen
        nearest = min(frames, key=lambda frame: pixels_apart(frame, screen))
        return frames[nearest], colour_of(board.leds[0])

    def await_pose(pose):
        limit = board.now_ms + 5000
        while seen() != (pose, pose.partition("_")[0]):
            assert board.now_ms < limit, (pose, seen())
            time.sleep(0.2)

    with ExitStack() as jobs:
        with board.serve() as url:
            monkeypatch.setenv("DESKPET_PORT", url)
            for pose in ("working", "working_more"):
                job = subprocess.Popen([sys.executable, "-c", RUN], stdin=subprocess.PIPE)
                jobs.enter_context(job)
                await_pose(pose)
            for event, pose in (
                ("UserPromptSubmit", "working_most"),
                ("StopFailure", "failed"),
                ("Stop", "done"),
                ("PermissionRequest", "waiting"),
            ):
                assert deskpet("agent", "event", "claude", input=payload(event)).exit_code == 0
                await_pose(pose)
            job.kill()
        # The first job still runs, on a laptop that has vanished.
        board.press("head")
        board.run(30)
        board.release()
        board.run(400)
        assert [one["state"] for one in board.request("status")["signals"]] == ["working"] * 2
        board.run(TTL_SECONDS * 1000 + 600)
    status = board.request("status")
    assert (status["signal"], status["signals"]) == (None, [])
    assert colour_of(board.leds[0]) not in ("waiting", "working")
    assert board.request("health")["problems"] == []
