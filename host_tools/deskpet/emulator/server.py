"""An emulated board behind a loopback socket, where the real CLI and mpremote can reach it."""

import select
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol

_SLICE_MS = 5
_LEAST_PAUSE_S = 0.0005  # lets another thread take the board's lock


class Running(Protocol):
    def run(self, ms: float, /) -> object: ...

    def read(self) -> bytes: ...

    def write(self, data: bytes, /) -> None: ...


@contextmanager
def serve(board: Running) -> Iterator[str]:
    """Yields a pyserial URL. A failure inside the emulator is raised on leaving."""
    done = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        running = pool.submit(_relay, board, listener, done)
        try:
            yield f"socket://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            done.set()
            running.result()


def _relay(board: Running, listener: socket.socket, done: threading.Event) -> None:
    client: socket.socket | None = None
    while not done.is_set():
        due = time.monotonic() + _SLICE_MS / 1000  # never faster than real time
        board.run(_SLICE_MS)
        pause = max(due - time.monotonic(), _LEAST_PAUSE_S)
        readable = bool(select.select([client or listener], [], [], pause)[0])
        if client and not _exchange(board, client, readable):
            client.close()
            client = None
        elif readable and not client:
            client = listener.accept()[0]
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            board.read()  # a real port keeps nothing from before it was opened
    if client:
        client.close()


def _exchange(board: Running, client: socket.socket, readable: bool) -> bool:
    """False once the client has gone."""
    try:
        if readable:
            if not (data := client.recv(65536)):
                return False
            board.write(data)
        client.sendall(board.read())
    except ConnectionError:
        return False
    return True
