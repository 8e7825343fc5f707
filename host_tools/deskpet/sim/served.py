"""Runs a virtual pet in real time, with its serial line on a loopback socket."""

import os
import selectors
import socket
import threading
import time
from types import TracebackType
from typing import Any, Self

from deskpet import DeskpetError
from deskpet.link import Reply, simulators
from deskpet.link.replies import typed_by_op
from deskpet.sim.virtual import WAKE_MS, VirtualPet
from deskpet_firmware.link.frames import MAX_FRAME_BYTES

_MOST_CATCH_UP_MS = 1000  # after a laptop's sleep, the next time sync does the rest
_LINE_BYTES = bytes(range(32, 256))  # any other byte ends a line
# Any web page can make a browser post a frame to a local port.
_BROWSER_REQUESTS = (b"GET ", b"HEAD ", b"POST ")


class ServedPet:
    """A context manager. Hold `lock` to reach into `pet` while it runs."""

    def __init__(self, pet: VirtualPet, port: int = 0) -> None:
        self.pet = pet
        self.lock = threading.RLock()
        try:
            self._listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise DeskpetError(
                f"The serial line cannot have port {port}: {os.strerror(error.errno or 0)}. "
                "Choose another with --listen."
            ) from error
        self.port: int = self._listener.getsockname()[1]
        self.url = simulators.url_of(self.port)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._hosts: dict[socket.socket, bytes] = {}  # each with its unfinished line
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._stopping.set()
        self._thread.join()
        for connection in [self._listener, *self._hosts]:
            connection.close()
        self._selector.close()

    @typed_by_op
    def request(self, op: str, **fields: Any) -> Reply:
        with self.lock:
            reply: Reply = self.pet.request(op, **fields)
            return reply

    def _run(self) -> None:
        clock = time.monotonic()
        while not self._stopping.is_set():
            ready = self._selector.select(WAKE_MS / 1000)
            for key, _ in ready:
                if isinstance(key.fileobj, socket.socket):
                    self._attend(key.fileobj)
            due = int((time.monotonic() - clock) * 1000) // WAKE_MS * WAKE_MS
            clock += due / 1000
            with self.lock:
                self.pet.run(min(due, _MOST_CATCH_UP_MS))

    def _attend(self, connection: socket.socket) -> None:
        if connection is self._listener:
            host, _ = connection.accept()
            host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            host.settimeout(0.5)  # as long as a real board waits for a host that does not read
            self._hosts[host] = b""
            self._selector.register(host, selectors.EVENT_READ)
            return
        try:
            data = connection.recv(65536)
            if data and not data.startswith(_BROWSER_REQUESTS):
                connection.sendall(self._answer(connection, data))
                return
        except OSError:
            pass  # the same as an unplugged cable
        self._selector.unregister(connection)
        del self._hosts[connection]
        connection.close()

    def _answer(self, host: socket.socket, data: bytes) -> bytes:
        """The pet gets whole lines only, since the page and other hosts share its serial line."""
        data = self._hosts[host] + data
        lines = data.rstrip(_LINE_BYTES)
        self._hosts[host] = data[len(lines) :][: MAX_FRAME_BYTES + 1]
        with self.lock:
            return self._exchange(lines)

    def _exchange(self, lines: bytes) -> bytes:
        return self.pet.exchange(lines)
