"""`make dist`, and its wheel on a computer that has no compiler."""

import hashlib
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from deskpet.emulator.board import EmulatedBoard
from deskpet.image.blank import file_name
from deskpet.image.dist import make_dist
from deskpet.image.targets import TARGETS
from support.image import need_toolchain, tap

pytestmark = pytest.mark.slow

WIRING = """
extends = "pico"
name = "Zoë's"
i2c = { sda = 10, scl = 11 }
mpr121.inputs = { head = 7, tail = 2 }
leds = { pin = 3, count = 5 }
"""


def test_the_wheel_alone_builds_a_cat_on_changed_pins_that_answers_touch(tmp_path):
    need_toolchain()
    make_dist(dist := tmp_path / "dist")
    [wheel] = dist.glob("*.whl")
    carried = {name.rpartition("/")[2] for name in ZipFile(wheel).namelist()}
    assert carried >= {file_name(target) for target in TARGETS.values() if target.image_limit}
    assert "third-party-licences.txt" in carried
    sums = dict(line.split()[::-1] for line in (dist / "SHA256SUMS").read_text().splitlines())
    assert sums.keys() >= {wheel.name, "deskpet-macropad.uf2", "LICENSE"}
    for name, checksum in sums.items():
        assert hashlib.sha256((dist / name).read_bytes()).hexdigest() == checksum

    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", programs / "python"]
    subprocess.run([*pip, "install", "--no-compile", wheel], check=True)
    (mine := tmp_path / "mine.toml").write_text(WIRING, encoding="utf-8")
    (empty := tmp_path / "home").mkdir()
    build = ["deskpet", "firmware", "build", "--board", mine, "--pack", "cat", "-o", "cat.uf2"]
    bare = {"PATH": str(programs), "HOME": str(empty)}
    subprocess.run(build, cwd=tmp_path, env=bare, check=True)
    assert not (empty / ".cache").exists()

    board = EmulatedBoard(tmp_path / "cat.uf2", str(mine))
    board.run_until(lambda: any(board.screen))
    hello = board.request("hello")
    assert (hello["board"], hello["pack"]) == ("Zoë's", "cat")
    assert tap(board, "tail")["spot"] == "tail"
    assert len(board.leds) == 5
    assert board.request("health")["heap_free"] > 150 * 1024, "the pack stays in flash"
