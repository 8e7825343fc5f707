"""Upgrades from the first release, and the pet as files, on real MicroPython in the emulator."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

import pytest

from deskpet.emulator.board import EmulatedBoard
from deskpet.image.boards import load_board
from deskpet.image.build import build_stock
from deskpet.image.modules import firmware_modules, precompile
from deskpet.install.stock import pet_files
from deskpet.link import connect
from deskpet_firmware import VERSION
from support import menu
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


def test_a_released_stock_pet_gets_the_new_files(deskpet, tmp_path, home):
    built_in = "deskpet_firmware/moth.built-in"
    files = precompile(released_modules(f"/{built_in}"), PICO.target)
    files |= {built_in: TINY_PACK.read_bytes(), "duck.pack": RELEASED_DUCK}
    new = pet_files(PICO, TINY_PACK.read_bytes())
    # Copying is slow to emulate, so modules that the release would never load are there already.
    files = {name: new[name] for name in new if name.count("/") == 2} | files
    board = power_on(build_stock(PICO.target), files, tmp_path)
    with board.serve() as url:
        before, flashed = live_a_little(url)
        result = deskpet("install", "--port", url, "--no-freeze", "--pack", TINY_PACK)
    assert f"Pip is running on {url}, with firmware {VERSION}." in result.output, result.output
    assert "restored" not in result.output, "the save itself survived"
    check_all_is_kept(board, before, flashed)
    [backup] = (home / "backups").iterdir()
    assert json.loads(backup.read_text())["life"]["name"] == "Pip"
    package = {
        f"{folder.lstrip('/')}/{name}"
        for folder, _, names in filesystem(board).walk("/deskpet_firmware")
        for name in names
    }
    assert package == {name for name in new if "/" in name}
    assert tap(board, "head")["spot"] == "head" and problems(board) == []


def test_a_stock_pico_has_room_to_save_restore_and_play(duck, tmp_path):
    board = power_on(build_stock(PICO.target), pet_files(PICO, duck), tmp_path)

    def heap_free(when):
        health = board.request("health")
        print(f"Heap free on stock MicroPython, {when}: {health['heap_free']:,} bytes")
        assert health["problems"] == []

    heap_free("at the start")
    assert "trace" in board.request("event", **commit(1))
    assert board.request("save")["saved"]
    state = board.request("backup")["state"]
    state["life"]["name"] = "Dot"
    assert board.request("restore", state=state)["life"]["name"] == "Dot"
    heap_free("after a restore")
    menu.open_scene(board, "pattern")
    heap_free("in a game")
    menu.tap(board, menu.NEXT, then_ms=0)  # past the rule
    menu.tap(board, *menu.watch_round(board))
    assert board.request("save")["saved"]
    heap_free("after a round")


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
