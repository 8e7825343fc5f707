"""Work that outlives the command that started it."""

import subprocess
import sys
from threading import Thread


def python_command(module: str) -> list[str]:
    """Runs a module of ours, whatever the folder and the Python settings of the caller."""
    return [sys.executable, "-E", "-P", "-m", module]


def start(module: str, *arguments: str) -> None:
    """It has no terminal and none of our streams, so nothing waits for it."""
    process = subprocess.Popen(
        [*python_command(module), *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    Thread(target=process.wait, daemon=True).start()  # or a long-lived parent collects zombies
