"""Runs the examples in docs/recipes.md and docs/python.md, as they are written there."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from deskpet.link.events import send_event
from support.running import eventually

DOCS = Path(__file__).parents[2] / "docs"
_EXAMPLE = re.compile(r"^#+ ([^\n]+)\n[^#]*?^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLES = {
    title: [sys.executable if language == "python" else "sh", "-c", code]
    for page in ("recipes.md", "python.md")
    for title, language, code in _EXAMPLE.findall((DOCS / page).read_text("utf-8"))
}


def start_the_server(pet, process):
    Path("server.pid").touch()


def answer(pet, process):
    print("yes", file=process.stdin, flush=True)


def pat(pet, process):
    """Until it is noticed, since the recipe does not say when it is ready."""
    eventually(lambda: send_event(pet, "touch", spot="head") and has_ended(process))


def has_ended(process):
    with suppress(subprocess.TimeoutExpired):
        return process.wait(0.3) is not None


# The state to wait for and what the owner then does, a part of the output, and the last state.
STORIES = {
    "Wait for a server to come up": ("working", start_the_server, "", "done"),
    "Call me back to a script that has a question": ("waiting", answer, "said yes", None),
    "Show how a whole script ends": (None, None, "notes: Cannot stat", "failed"),
    "Run jobs side by side": (None, None, "linted", "failed"),
    "Put the pet's signal in a status bar": (None, None, "\n", None),
    "Keep company with a long calculation": (None, None, "303", "done"),
    "Start the focus timer with a pat on the head": (None, pat, "", "working"),
    "The Python API": (None, None, "*\n", "done"),
}


@pytest.mark.slow
@pytest.mark.parametrize("title", sorted({*EXAMPLES, *STORIES}))
def test_recipe(title, served_pet, showing, monkeypatch):
    awaited, act, printed, last = STORIES[title]
    Path("Makefile").write_text("lint:\n\t@echo linted\ndocs:\n\t@false\n")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(EXAMPLES[title], text=True, **pipes) as process:
        if act:
            eventually(lambda: showing() == awaited)
            act(served_pet, process)
        output = process.communicate()[0]
    assert printed in output
    assert "Traceback" not in output
    eventually(lambda: showing() == last)
