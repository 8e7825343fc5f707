import errno
import threading
import time
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from mpremote import transport_serial
from serial.urlhandler import protocol_socket

from deskpet.image import blank
from deskpet.image.boards import load_board
from deskpet.install import stock
from deskpet.link import connect
from deskpet.packs.locate import pack_bytes
from support.stand_in_board import PICO, PICO_W, StandInBoard, uf2

TINY_PACK = Path(__file__).parents[1] / "fixtures" / "pack-v1.pack"
FROZEN = f"{PICO}; deskpet_firmware"
PROGRAM = {"main.py": b"import blink\n", "board.py": b"LED = 25\n", "lib/blink.py": b"\x00\xff"}


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    """No toolchain, no compiling, and none of the pauses that mpremote makes for a real board."""
    monkeypatch.setenv("DESKPET_TIMEOUT", "0.5")
    monkeypatch.setenv("DESKPET_MICROPYTHON", str(tmp_path / "no-tree"))
    hurried = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: time.sleep(0.0001))
    for module in (transport_serial, protocol_socket):
        monkeypatch.setattr(module, "time", hurried)

    def precompile(modules, target):
        few = {name: data for name, data in modules.items() if "/" not in name or "__" in name}
        few |= {name: data for name, data in modules.items() if "retired" in name}
        return {
            name if name == "main.py" else name.replace(".py", ".mpy"): data or b"M"
            for name, data in few.items()
        }

    monkeypatch.setattr(stock, "precompile", precompile)


@pytest.fixture
def board(tmp_path):
    with closing(StandInBoard(tmp_path)) as board:
        yield board


@pytest.fixture
def install(deskpet, board):
    def run(*arguments, exit_code=0, pack=TINY_PACK, **options):
        packs = ("--pack", pack) if pack else ()
        result = deskpet("install", "--port", board.url, *packs, *arguments, **options)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


@pytest.fixture
def releases(tmp_path, monkeypatch):
    """A folder that is served in place of micropython.org."""
    folder = tmp_path / "site"
    folder.mkdir()
    (folder / "RPI_PICO-20250415-v1.25.0.uf2").write_bytes(uf2())
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("DESKPET_RELEASES", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


def put(board, files):
    for name, data in files.items():
        (board.flash / name).parent.mkdir(exist_ok=True)
        (board.flash / name).write_bytes(data)


def kept(home):
    [archive] = (home / "backups").glob("*.zip")
    with ZipFile(archive) as files:
        return {name: files.read(name) for name in files.namelist()}


def adopt(board):
    with connect(board.url) as pet:
        pet.request("adopt", name="Pip", owner="Sam", archetype="curious")


def wiring(board):
    return board.files()["deskpet_board.mpy"].decode()


def test_a_new_board_without_a_toolchain_gets_the_release_and_the_files(install, board, releases):
    board.enter_bootloader()
    output = install("--board", "pico", "--drive", board.drive)
    assert board.machine == PICO
    assert "'name': 'pico'" in wiring(board)
    assert "Next: `deskpet adopt`" in output


def test_it_never_guesses_between_pico_and_pico_w(install, board, releases):
    board.enter_bootloader()
    output = install("--drive", board.drive, "--yes", exit_code=1)
    assert "\n  pico " in output and "\n  pico-w " in output and "pico2" not in output
    assert not (board.drive / "deskpet.uf2").exists()


@pytest.mark.parametrize(
    ("arguments", "served", "words"),
    [
        (["--board", "pico2"], uf2(), "this board has an RP2040"),
        (["--board", "macropad"], uf2(), "no release for the Adafruit MacroPad"),
        (["--board", "pico-w"], uf2(), "too little memory"),
        (["--board", "pico"], None, "HTTP Error 404"),
        (["--board", "pico"], b"<html>Sign in to the hotel's network", "is not a UF2 file"),
        (["--board", "pico"], uf2()[:-512], "is cut short"),
    ],
    ids=["chip", "macropad", "pico-w", "missing", "portal", "short"],
)
def test_nothing_wrong_is_flashed(install, board, releases, arguments, served, words):
    release = releases / "RPI_PICO-20250415-v1.25.0.uf2"
    release.write_bytes(served) if served else release.unlink()
    board.enter_bootloader()
    assert words in install("--drive", board.drive, *arguments, exit_code=1)
    assert board.starts == 0 and not (board.drive / "deskpet.uf2").exists()


def test_a_given_file_must_be_for_the_board_and_new_enough(install, board, tmp_path):
    file = tmp_path / "mine.uf2"
    arguments = ("--drive", board.drive, "--board", "pico", "--uf2", file)
    board.enter_bootloader()
    file.write_bytes(uf2(PICO_W))
    assert "is for the Raspberry Pi Pico W, not the" in install(*arguments, exit_code=1)
    file.write_bytes(uf2(version="1.22"))
    assert "cannot run the pet" in install(*arguments, exit_code=1)
    file.write_bytes(uf2(version="1.26"))
    assert "is running" in install(*arguments)


def test_micropython_names_the_board_and_a_contradiction_is_refused(install, board):
    board.machine = PICO_W
    assert "MicroPython is for the Raspberry Pi Pico W" in install("--board", "pico", exit_code=1)
    assert board.files() == {}


def test_a_stock_pico_w_gets_an_image_or_keeps_its_pet(install, board, monkeypatch, tmp_path):
    install()
    adopt(board)
    board.machine, before = PICO_W, board.files()["main.py"]
    (plain := tmp_path / "plain.uf2").write_bytes(uf2(PICO_W))
    for options in ((), ("--no-freeze",), ("--uf2", plain)):
        assert "too little memory" in install(*options, exit_code=1)
        assert board.files()["main.py"] == before
        with connect(board.url) as pet:
            assert pet.request("status")["life"]["name"] == "Pip"
    frozen = []
    monkeypatch.setattr(blank, "can_make", lambda _: True)
    monkeypatch.setattr(blank, "pet_image", lambda *chosen: frozen.append(chosen) or uf2(FROZEN))
    assert "Pip is running" in install()
    assert [spec.target_name for spec, _, _ in frozen] == ["pico-w"]


def test_an_old_micropython_is_replaced_once_its_files_are_kept(install, board, releases, home):
    board.version, board.formats_when_flashed = (1, 19), True
    put(board, PROGRAM)
    install("--yes")
    assert board.version == (1, 25) and board.pet
    assert kept(home) == PROGRAM


def test_an_old_esp32_is_told_how_to_get_micropython(install, board):
    board.machine, board.version = "Generic ESP32S3 module with ESP32S3", (1, 22)
    assert "ESP32_GENERIC_S3-20250415-v1.25.0.bin" in install(exit_code=1)


@pytest.mark.parametrize("name", ["ESP32S3", "ESP32-S3"])
def test_an_s3_is_known_by_either_spelling(install, board, name):
    board.machine = f"Generic ESP32S3 module with {name}"
    assert "wired as esp32-s3" in install()


@pytest.mark.parametrize("options", [(), ("--freeze",)])
def test_a_stock_pet_moves_to_the_ready_image_unless_told(install, board, monkeypatch, options):
    install(pack="cat")
    adopt(board)
    frozen = []
    monkeypatch.setattr(blank, "is_ready", lambda *_: True)
    monkeypatch.setattr(blank, "pet_image", lambda *chosen: frozen.append(chosen) or uf2(FROZEN))
    assert "install --freeze" in install("--no-freeze", pack=None) and not frozen
    assert "Pip is running" in install(*options, pack=None)
    assert frozen == [(load_board("pico"), pack_bytes("cat"), None)]


@pytest.mark.parametrize("answer", ["n\n", ""])
def test_another_program_stays_without_consent_and_runs_again(install, board, answer):
    put(board, PROGRAM)
    assert "another program (main.py, board.py)" in install(input=answer, exit_code=1)
    board.close()
    assert board.files() == PROGRAM and board.starts == 1


def test_another_program_is_kept_and_only_what_is_in_the_way_goes(install, board, home):
    put(board, PROGRAM)
    install(input="y\n")
    assert kept(home) == PROGRAM
    assert "board.py" not in board.files() and "lib/blink.py" in board.files()


def test_a_boot_file_of_comments_is_no_program(install, board):
    put(board, {"boot.py": b"# This file is executed on every boot\r\n\r\n  #import esp\r\n"})
    assert "another program" not in install()


def test_an_upgrade_keeps_the_pet_its_wiring_and_its_species(install, board, other_release, home):
    mine = board.flash.with_name("pico.toml")
    mine.write_text('extends = "pico"\nmpr121.threshold = 5')
    with other_release("0.0.1"):
        install("--board", mine, pack="cat")
    adopt(board)
    put(board, {"boot.py": b"import machine\n"})
    before, written = board.files(), []
    board.modules["deskpet_board"] = SimpleNamespace(WIRING=load_board(str(mine)).wiring())
    board.on_write = written.append

    assert "Pip is running" in install(pack=None)
    after = board.files()
    assert before.keys() - after.keys() == {"deskpet_firmware/brain/retired.mpy"}
    assert "'threshold': 5" in wiring(board) and "deskpet_firmware/cat.built-in" in after
    assert len(written) == 2, "the module that changed, and main.py"
    assert [file.suffix for file in (home / "backups").iterdir()] == [".json"]


def test_an_upgrade_neither_drops_a_pack_of_ones_own_nor_goes_backwards(install, board):
    install()
    assert "is your own. Give its folder or file to --pack" in install(pack=None, exit_code=1)
    board.modules["deskpet_firmware"] = SimpleNamespace(VERSION="10.0.0")
    assert "Upgrade deskpet" in install(exit_code=1)


def test_a_pet_whose_flash_is_formatted_on_the_way_is_restored(install, board, tmp_path):
    install()
    adopt(board)
    board.formats_when_flashed = True
    (tmp_path / "new.uf2").write_bytes(uf2(version="1.26"))
    output = install("--uf2", tmp_path / "new.uf2")
    assert "the pet is restored" in output and "Pip is running" in output


@pytest.mark.parametrize(
    ("writes", "failure", "words"),
    [
        (0, ConnectionError(), "Lost the board"),
        (4, ConnectionError(), "Lost the board"),
        (6, OSError(errno.EINVAL, ""), "failed with OSError: 22"),
        (9, OSError(errno.ENOSPC, ""), "flash is full"),
    ],
)
def test_an_upgrade_that_is_cut_off_is_cured_by_another(install, board, writes, failure, words):
    install()
    adopt(board)
    whole, done = board.files(), count()
    put(board, {name: b"old" for name in whole if name.endswith((".mpy", ".built-in"))})

    def cut(name):
        if next(done) == writes:
            raise failure

    board.on_write = cut
    assert words in install(exit_code=1)
    assert "main.py" not in board.files(), "half a pet must not start"
    output = install()
    assert "Pip is running" in output and "another program" not in output
    assert all(name.startswith("saves/") for name, _ in board.files().items() ^ whole.items())


def test_a_simulator_is_not_taken_for_a_board(deskpet, served_pet):
    assert "is a simulator" in deskpet("install").output
