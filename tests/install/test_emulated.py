"""`install` on real MicroPython, in the emulator."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from littlefs import LittleFS

from deskpet.emulator.board import EmulatedBoard
from deskpet.image.build import build_stock
from deskpet.image.targets import TARGETS
from deskpet.install import installer, repl
from deskpet.link import connect
from deskpet_firmware import VERSION
from support.image import booted, need_toolchain
from support.running import eventually

TINY_PACK = Path(__file__).parents[1] / "fixtures" / "pack-v1.pack"


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    need_toolchain()
    monkeypatch.setenv("DESKPET_TIMEOUT", "120")


def adopt(url):
    with connect(url) as pet:
        pet.request("adopt", name="Pip", owner="Sam", archetype="curious")
        # Only in RAM so far.
        pet.request("event", kind="commit", id="1", situation="fix.tiny.morning.none", day=20500)


def files_in(board, folder):
    flash = LittleFS(block_size=4096, block_count=352, prog_size=256, mount=False)
    flash.context.buffer = bytearray(board.chip.mcu.flash[640 << 10 : 2 << 20])
    flash.mount()
    return flash.listdir(folder)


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
        assert "retired.mpy" in files_in(board, "deskpet_firmware/brain")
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
    assert "retired.mpy" not in files_in(board, "deskpet_firmware/brain")


def test_a_frozen_pet_gets_a_new_image_through_its_bootloader(deskpet, tmp_path):
    board = booted()
    drive = tmp_path / "media" / "RPI-RP2"
    drive.mkdir(parents=True)

    def bootloader():
        """The emulator has no such drive, so a folder stands in once the chip has reset."""
        eventually(lambda: board.chip.resets or ended)
        (drive / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
        eventually(lambda: (drive / "deskpet.uf2").exists() or ended)
        board.run(1)
        board.load_image(drive / "deskpet.uf2")
        (drive / "INFO_UF2.TXT").unlink()

    ended = False
    with board.serve() as url, ThreadPoolExecutor() as pool:
        adopt(url)
        pool.submit(bootloader)
        result = deskpet("install", "--port", url, "--pack", "cat")
        ended = True
    assert "Building the image for pico" in result.output, result.output
    assert result.exit_code == 0 and "restored" not in result.output, result.output
    status = board.request("status")
    assert (status["life"]["name"], status["commits"]) == ("Pip", 1)
    assert [pack["name"] for pack in board.request("packs")["packs"]] == ["cat"]
