"""`install` on real MicroPython, in the emulator."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import pytest

from deskpet.emulator.board import EmulatedBoard
from deskpet.image.boards import load_board
from deskpet.image.build import build_stock
from deskpet.image.modules import firmware_modules
from deskpet.image.targets import TARGETS
from deskpet.install import installer, repl
from deskpet.link import connect
from deskpet_firmware import VERSION
from support.image import filesystem, need_toolchain, put_files, tap
from support.stories import TODAY, problems

pytestmark = pytest.mark.slow

PICO = load_board("pico")
FIXTURES = Path(__file__).parents[1] / "fixtures"
TINY_PACK = FIXTURES / "pack-v1.pack"
SAVE = (FIXTURES / "save-v1/saves/save").read_bytes()

with ZipFile(FIXTURES / "firmware-v1.zip") as _release:
    RELEASED = {name: _release.read(name) for name in _release.namelist()}
RELEASED_DUCK = RELEASED.pop("duck.pack")


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    need_toolchain()
    monkeypatch.setenv("DESKPET_TIMEOUT", "600")


def released_modules(built_in):
    libraries = {n: code for n, code in firmware_modules(PICO.target).items() if "adafruit" in n}
    return RELEASED | libraries | {"deskpet_pack.py": b"PACK = %r" % built_in}


def power_on(uf2, files, folder):
    (folder / "released.uf2").write_bytes(uf2)
    board = EmulatedBoard(folder / "released.uf2")
    put_files(board, files | {"saves/save": SAVE})
    board.run_until(lambda: any(board.screen), 10_000)
    return board


def commit(number):
    return {"kind": "commit", "id": f"{number}", "situation": "fix.tiny.morning.none", "day": TODAY}


def live_a_little(url):
    """The pet's state, whose last commit is only in RAM, and the pack that was flashed to it."""
    with connect(url) as pet:
        [_, flashed] = pet.request("packs")["packs"]
        pet.request("pack_use", name=flashed["name"])
        pet.request("event", **commit(0))
        return pet.request("backup")["state"], flashed


def check_all_is_kept(board, before, flashed):
    after = board.request("backup")["state"]
    assert before["commits"]["total"] == after["commits"]["total"] == 4
    assert before["commits"]["ids"] == after["commits"]["ids"]
    assert before["settings"].items() <= after["settings"].items()
    for key in ("seed", "name", "owner", "archetype"):
        assert after["life"][key] == before["life"][key]
    assert after["life"]["bond"]["xp"] == before["life"]["bond"]["xp"] > 0
    assert after["life"]["clock"]["born"] == before["life"]["clock"]["born"]
    assert len(board.request("diary")["entries"]) >= len(before["life"]["diary"]["entries"]) > 0
    assert board.request("packs")["packs"][1]["checksum"] == flashed["checksum"]


def adopt(url):
    with connect(url) as pet:
        pet.request("adopt", name="Pip", owner="Sam", archetype="curious")
        # Only in RAM so far.
        pet.request("event", kind="commit", id="1", situation="fix.tiny.morning.none", day=20500)


def test_plain_micropython_becomes_a_pet_and_is_upgraded(
    deskpet, other_release, tmp_path, home, monkeypatch
):
    def open_repl(port):
        monkeypatch.setenv("DESKPET_TIMEOUT", "120")
        return repl.open_repl(port)

    # No pet will answer the first greeting, so the emulator's long time-out starts after it.
    monkeypatch.setenv("DESKPET_TIMEOUT", "1")
    monkeypatch.setattr(installer, "open_repl", open_repl)
    plain = tmp_path / "plain.uf2"
    plain.write_bytes(build_stock(TARGETS["pico"]))
    board = EmulatedBoard(plain, "pico")
    with board.serve() as url:
        with other_release("0.0.1"):
            result = deskpet("install", "--port", url, "--pack", TINY_PACK)
        assert "with firmware 0.0.1" in result.output, result.output
        assert "retired.mpy" in filesystem(board).listdir("deskpet_firmware/brain")
        adopt(url)
        result = deskpet("install", "--port", url, "--pack", TINY_PACK)
        assert f"Pip is running on {url}, with firmware {VERSION}." in result.output, result.output
        assert "restored" not in result.output, "the save itself survived"

    assert board.request("status")["commits"] == 1
    [backup] = (home / "backups").iterdir()
    assert json.loads(backup.read_text())["life"]["name"] == "Pip"
    board.press("head")
    board.run_until(lambda: any(board.leds), 100)
    board.run(30)
    board.release()
    board.run(500)
    assert board.request("log")["traces"][-1]["spot"] == "head"
    assert any(board.screen)
    health = board.request("health")
    assert health["problems"] == []
    print(f"Heap free on stock MicroPython: {health['heap_free']:,} bytes")
    assert "retired.mpy" not in filesystem(board).listdir("deskpet_firmware/brain")


def test_a_released_frozen_pet_gets_the_new_image_through_its_bootloader(deskpet, tmp_path):
    released = build_stock(PICO.target, released_modules(RELEASED_DUCK))
    board = power_on(released, {"moth.pack": TINY_PACK.read_bytes()}, tmp_path)
    drive = tmp_path / "media" / "RPI-RP2"
    drive.mkdir(parents=True)

    def wait_for(condition):
        while not (condition() or ended):
            time.sleep(0.05)

    def bootloader():
        """The emulator has no such drive, so a folder stands in once the chip has reset."""
        wait_for(lambda: board.chip.resets)
        (drive / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
        wait_for((drive / "deskpet.uf2").exists)
        board.run(1)
        board.load_image(drive / "deskpet.uf2")
        (drive / "INFO_UF2.TXT").unlink()

    ended = False
    with board.serve() as url, ThreadPoolExecutor() as pool:
        before, flashed = live_a_little(url)
        pool.submit(bootloader)
        try:
            result = deskpet("install", "--port", url)
        finally:
            ended = True
    assert result.exit_code == 0 and "restored" not in result.output, result.output
    assert board.request("packs")["format"] == 2, "the new firmware runs"
    check_all_is_kept(board, before, flashed)
    assert board.request("hello")["pack"] == flashed["name"]
    assert tap(board, "head")["spot"] == "head" and any(board.screen)
    assert problems(board) == []
