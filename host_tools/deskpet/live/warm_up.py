"""Stays on the line while a server loads its model, since Ollama gives up when its caller does."""

from contextlib import suppress

from deskpet.live import client
from deskpet.live.config import load_config
from deskpet.live.reasons import NoLine
from deskpet.processes import background
from deskpet.storage.locks import Taken, locked
from deskpet.storage.places import home

_PATIENCE_SECONDS = 300  # Ollama's own limit for a load


def start() -> None:
    with suppress(OSError):
        background.start(__name__)


if __name__ == "__main__":
    with suppress(Taken, NoLine), locked(home() / "live-warm-up.lock", patience=0):
        if config := load_config():
            client.complete(config, [{"role": "user", "content": "Hello."}], _PATIENCE_SECONDS)
