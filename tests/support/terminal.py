"""A program on a pseudo-terminal of its own, with a keyboard."""

import os
import pty
import subprocess
from contextlib import suppress
from threading import Thread

from support.running import eventually


class Terminal(subprocess.Popen):
    def __init__(self, *command):
        self._master, slave = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
        super().__init__(["setsid", "--ctty", *command], **streams)
        os.close(slave)
        self.screen = ""
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def __exit__(self, *_):
        self.kill()
        self.wait()
        self._reader.join(10)
        os.close(self._master)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def shows(self, text):
        eventually(lambda: text in self.screen)

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._master, 4096):
                self.screen += data.decode(errors="replace")
