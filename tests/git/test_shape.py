import json
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskpet.git.classify import classify
from deskpet.git.repository import Commit
from deskpet_firmware.brain.situation import TYPES

PATHS = ["app.py", "lib.py", "tests/test_app.py", "README.md", "uv.lock", "Makefile"]
SHAPES = st.tuples(
    st.lists(st.sampled_from(PATHS)), st.integers(0, 999), st.integers(0, 999), st.integers(0, 9)
)


def read(subject, paths, added, deleted, created=0):
    commit = Commit("", subject, datetime(2025, 3, 10), paths, added + deleted, added, created)
    found = classify(commit, "none")
    return found.situation.partition(".")[0], found.guessed


@pytest.mark.parametrize(
    ("paths", "added", "deleted", "expected"),
    [
        ("app.py", 2, 1, "fix"),
        ("app.py tests/test_app.py", 20, 2, "fix"),
        ("app.py lib.py README.md", 300, 5, "feat"),
        ("app.py lib.py cli.py", 40, 90, "refactor"),
        ("uv.lock README.md Makefile", 5, 5, "chore"),
    ],
)
def test_the_shape_decides_where_words_do_not(paths, added, deleted, expected):
    assert read("login", paths.split(), added, deleted) == (expected, True)


@given(SHAPES)
def test_every_shape_has_a_type(shape):
    assert read("login", *shape)[0] in TYPES


@given(SHAPES)
def test_a_plain_subject_keeps_its_reading_whatever_the_shape(shape):
    paths, *numbers = shape
    assert read("Add export button", ["app.py", *paths], *numbers) == ("feat", False)


def test_the_fit_is_scored_on_repositories_that_it_never_saw(tmp_path):
    """The two disagree on everything, so any score above nothing would be a leak."""
    commit = {"subject": "login", "files": [[1, 1, "app.py"]], "created": 0}
    commits = [commit | {"source": kind, "type": kind} for kind in ("fix", "docs")] * 20
    (tmp_path / "commits.jsonl").write_text("\n".join(map(json.dumps, commits)))
    command = [sys.executable, Path(__file__).with_name("fit_shape.py"), tmp_path / "commits.jsonl"]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert lines[1].split()[:3] == ["all", "40", "0.0%"]
    assert any('"touches code":' in line for line in lines)
