"""A board for quick tests of `install`: a raw REPL, a bootloader drive, and a folder as flash.

The code that it is sent runs on CPython. tests/install/test_emulated.py has the real thing.
"""

import binascii
import builtins
import io
import os
import re
import select
import shutil
import socket
import struct
import sys
import threading
import zlib
from types import SimpleNamespace

from deskpet.image.targets import RP2040
from deskpet.sim.virtual import VirtualPet

PICO = "Raspberry Pi Pico with RP2040"
PICO_W = "Raspberry Pi Pico W with RP2040"
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"


def uf2(machine=PICO, version="1.25", family=RP2040.uf2_family, flash=None):
    flash = flash or f"MicroPython v{version}.0; {machine};".encode().ljust(1024)
    pieces = [flash[at : at + 256] for at in range(0, len(flash), 256)]
    return b"".join(
        struct.pack("<4I", 0x0A324655, 0x9E5D5157, 0x2000, 0x10000000 + 256 * number)
        + struct.pack("<4I476sI", len(piece), number, len(pieces), family, piece, 0x0AB16F30)
        for number, piece in enumerate(pieces)
    )


class StandInBoard:
    def __init__(self, folder, machine=PICO, version=(1, 25)):
        self.flash = folder / "flash"
        self.flash.mkdir()
        self.drive = folder / "media" / "sam" / "RPI-RP2"
        self.machine, self.version = machine, version
        self.modules = {}  # what importing a .mpy would give, by name
        self.formats_when_flashed = False
        self.on_write = lambda name: None
        self.pet = None
        self.starts = 0
        self._raw = False
        self._code = bytearray()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._serving = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        self._serving = False
        self._thread.join()
        self._listener.close()
        self._stop_pet()

    def files(self):
        paths = (path for path in self.flash.rglob("*") if path.is_file())
        return {path.relative_to(self.flash).as_posix(): path.read_bytes() for path in paths}

    def enter_bootloader(self):
        self._stop_pet()
        self._raw = False
        self.drive.mkdir(parents=True)
        (self.drive / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n")

    def _take_image(self):
        image = (self.drive / "deskpet.uf2").read_bytes()
        if banner := re.search(rb"MicroPython v1\.(\d+)\.0; ([^;]+);", image):
            self.version, self.machine = (1, int(banner[1])), banner[2].decode()
            if self.formats_when_flashed:
                shutil.rmtree(self.flash)
                self.flash.mkdir()
            self._start()
            shutil.rmtree(self.drive)

    def _start(self):
        self.starts += 1
        files = self.files()
        if b"deskpet_firmware" in files.get("main.py", b""):
            [pack] = (data for name, data in files.items() if name.endswith(".built-in"))
            self.pet = VirtualPet(self.flash, pack)
            self.pet.system.name = "pico"
            self.pet.system.enter_bootloader = self.enter_bootloader

    def _stop_pet(self):
        if pet := self.pet:
            self.pet = None
            pet.loop.pet.store.save()
            pet.close()

    def _serve(self):
        client = None
        while self._serving:
            if (self.drive / "deskpet.uf2").exists():
                self._take_image()
            if not select.select([client or self._listener], [], [], 0.01)[0]:
                continue
            if not client:
                client = self._listener.accept()[0]
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                continue
            try:
                if not (data := client.recv(65536)):
                    raise ConnectionError
                client.sendall(self._answer(data))
                if sys.platform == "linux":  # or mpremote's small writes each wait 40 ms
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            except ConnectionError:
                client = client.close()
        if client:
            client.close()

    def _answer(self, data):
        if self.pet and b"\x03" not in data:
            return self.pet.exchange(data)
        self._stop_pet()
        return b"".join(map(self._key, re.split(rb"([\x01-\x04])", data)))

    def _key(self, key):
        if key in (b"\x01", b"\x02", b"\x03"):
            self._code.clear()
            self._raw = {b"\x01": True, b"\x02": False}.get(key, self._raw)
            return _RAW_BANNER if key == b"\x01" else b""
        if key != b"\x04":
            self._code += key
        elif not self._raw:
            self._start()
            return b"MPY: soft reboot\r\n"
        elif not self._code:
            self._globals = {"__builtins__": vars(builtins) | self._builtins()}
            return b"OK\r\nMPY: soft reboot\r\n" + _RAW_BANNER
        else:
            return self._execute()
        return b""

    def _execute(self):
        code, self._code = bytes(self._code), bytearray()
        self._output, error = io.StringIO(), ""
        try:
            exec(code, self._globals)
        except ConnectionError:
            raise  # `on_write` pulled the plug
        except OSError as failure:
            error = f"Traceback (most recent call last):\r\nOSError: {failure.errno}\r\n"
        return f"OK{self._output.getvalue()}\x04{error}\x04>".encode()

    def _builtins(self):
        def at(name):
            return self.flash / name.lstrip("/")

        def open_file(name, mode):
            if mode != "rb":
                self.on_write(name)
            return at(name).open(mode)

        def import_module(name, *_):
            on_flash = at(f"{name}.mpy").exists() or at(name).is_dir()
            if on_flash and system.path == [""]:
                return self.modules[name]
            return modules[name]

        python = SimpleNamespace(name="micropython", version=self.version, _mpy=4870)
        system = SimpleNamespace(path=[], implementation=python)
        modules = {
            "binascii": binascii,
            "io": io,
            "sys": system,
            "machine": SimpleNamespace(bootloader=self.enter_bootloader),
            "deflate": SimpleNamespace(
                ZLIB=1, DeflateIO=lambda stream, _: io.BytesIO(zlib.decompress(stream.read()))
            ),
            "os": SimpleNamespace(
                uname=lambda: SimpleNamespace(machine=self.machine),
                ilistdir=lambda name: [
                    (entry.name, 0x4000 if entry.is_dir() else 0x8000, 0, 0)
                    for entry in os.scandir(at(name))
                ],
                mkdir=lambda name: at(name).mkdir(),
                remove=lambda name: at(name).unlink(),
            ),
        }
        return {
            "__import__": import_module,
            "open": open_file,
            "print": lambda *words, **options: print(*words, **options, file=self._output),
        }
