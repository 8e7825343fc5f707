"""deskpet as a user installs it: in a fresh venv, with only the dependencies that it declares."""

import json
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from support.repos import Repo, private_environment
from support.running import Running, ask

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree, so that what is not yet committed is tested too."""
    copy = Repo(folder / "copy")
    copy.git("--work-tree", ROOT, "add", "--all")
    copy.git("commit", "--message", "Copy", **private_environment(folder))
    return f"git+{copy.path.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_simulator_reacts_to_a_hooked_commit(source, tmp_path, monkeypatch, request):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv" / "bin"
    pip("--python", programs / "python", "install", "--no-compile", source(tmp_path))
    repo = request.getfixturevalue("repo")  # only now, since it hides pip's settings
    deskpet = [programs / "deskpet"]

    with Running("sim", "--headless", program=deskpet) as sim:
        monkeypatch.setenv("DESKPET_PORT", sim.says("Serial:"))
        repo.run([*deskpet, "hook", "install"])
        assert str(programs) in (repo.path / ".git" / "deskpet-hook").read_text()
        repo.commit("fix: the leak")
        assert json.loads(repo.run([*deskpet, "log", "--json"]))["situation"].startswith("fix.tiny")
        assert sim.stop() == 0

    with Running("sim", "--no-browser", "--pack", "cat", program=deskpet) as sim:
        assert ask(sim.says("Page:"), "GET", "/device.js").status == 200
