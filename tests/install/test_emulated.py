"""Pets are installed and upgraded, on real MicroPython in the emulator."""

import json
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from deskpet.emulator.board import EmulatedBoard
from deskpet.image.targets import TARGETS
from deskpet.install.drives import Drive
from support.image import filesystem, image, put_files
from support.stories import TODAY, problems

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAVES = {"0.1.0": FIXTURES / "save-v1/saves/save", "0.2.0": FIXTURES / "save-v2"}
BELONGINGS = {
    "moth.pack": (FIXTURES / "pack-v1.pack").read_bytes(),
    "notes/mine": b"\0\xff\x04",
    "deskpet_part.py": b"print('still here')",
}


def released(prefix):
    """Of each release: its Pico image, and its files for stock MicroPython 1.25, also there."""
    with tarfile.open(FIXTURES / "released-firmware.tar.xz") as archive:
        members = (member for member in archive if member.name.startswith(prefix))
        return {m.name.removeprefix(prefix): archive.extractfile(m).read() for m in members}


def released_pet(version, route, folder):
    [uf2] = released(f"{version}/pico.uf2" if route == "frozen" else "micropython.uf2").values()
    (folder / "released.uf2").write_bytes(uf2)
    board = EmulatedBoard(folder / "released.uf2")
    code = released(f"{version}/files/") if route == "files" else {}
    put_files(board, code | BELONGINGS | {"saves/save": SAVES[version].read_bytes()})
    board.run_until(lambda: any(board.screen), 10_000)
    return board


def install(deskpet, board, folder, *options):
    """The emulator has no bootloader's drive, so a folder stands in once the chip has reset."""
    drive = folder / "media" / "RPI-RP2"
    drive.mkdir(parents=True)

    def wait_for(condition):
        while not (condition() or ended):
            time.sleep(0.05)

    def bootloader():
        wait_for(lambda: board.chip.resets)
        (drive / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
        wait_for((drive / "deskpet.uf2").exists)
        time.sleep(0.2)
        board.load_image(drive / "deskpet.uf2")
        board.run_until(lambda: any(board.screen))
        (drive / "INFO_UF2.TXT").unlink()

    ended = False
    with board.serve() as url, ThreadPoolExecutor() as pool:
        pool.submit(bootloader)
        try:
            return deskpet("install", "--port", url, *options)
        finally:
            ended = True


@pytest.mark.parametrize(
    ("version", "route", "target"),
    [
        ("0.1.0", "frozen", "pico"),
        ("0.2.0", "frozen", "pico"),
        ("0.1.0", "files", "pico"),  # whose built-in species is its owner's own
        ("0.2.0", "files", "pico-w"),  # whose image has its filesystem elsewhere
    ],
)
def test_a_released_pet_keeps_all_that_it_has(
    deskpet, tmp_path, home, monkeypatch, version, route, target
):
    image()  # skips the test if there can be none
    monkeypatch.setenv("DESKPET_TIMEOUT", "90")
    board = released_pet(version, route, tmp_path)
    commit = {"kind": "commit", "id": "0", "situation": "fix.tiny.morning.none", "day": TODAY}
    assert "trace" in board.request("event", **commit)  # it is only in RAM so far
    before, packs = board.request("backup")["state"], board.request("packs")["packs"]

    result = install(deskpet, board, tmp_path, *(() if target == "pico" else ("--board", target)))

    assert result.exit_code == 0, result.output
    after = board.request("backup")["state"]
    for key in ("total", "ids"):
        assert after["commits"][key] == before["commits"][key]
    assert before["settings"].items() <= after["settings"].items()
    for key in ("seed", "name", "owner", "archetype"):
        assert after["life"][key] == before["life"][key]
    assert after["life"]["bond"]["xp"] == before["life"]["bond"]["xp"] > 0
    assert after["life"]["clock"]["born"] == before["life"]["clock"]["born"]
    assert len(board.request("diary")["entries"]) >= len(before["life"]["diary"]["entries"]) > 0
    kept = board.request("packs")["packs"]
    assert [(p["name"], p["active"]) for p in kept] == [(p["name"], p["active"]) for p in packs]
    assert problems(board) == [] and any(board.screen)

    disk = filesystem(board, TARGETS[target].filesystem)
    names = {
        f"{folder}/{name}".lstrip("/") for folder, _, files in disk.walk("/") for name in files
    }
    assert {name for name in names if not name.startswith("saves/")} == BELONGINGS.keys()
    assert all(disk.open(name, "rb").read() == data for name, data in BELONGINGS.items())
    [backup] = (home / "backups").iterdir()
    assert json.loads(backup.read_text())["life"]["seed"] == before["life"]["seed"]


def test_a_new_touch_screen_is_installed_without_a_false_alarm(deskpet, tmp_path, monkeypatch):
    monkeypatch.setenv("DESKPET_TIMEOUT", "90")
    board = EmulatedBoard(image("touch-lcd"), "touch-lcd")
    drive = tmp_path / "RPI-RP2"
    drive.mkdir()
    (drive / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
    monkeypatch.setattr(Drive, "gone", True)
    with board.serve() as url:
        result = deskpet("install", "--board", "touch-lcd", "--drive", drive, "--port", url)
    assert (drive / "deskpet.uf2").read_bytes() == image("touch-lcd").read_bytes()
    assert result.stdout.splitlines()[-2].startswith("The pet is running"), result.output
