"""Real programs that share a repository with deskpet. `make toolchain` runs this to get them."""

import os
import shutil
import subprocess
import sys

import pytest

from deskpet.image.toolchain import CACHE
from deskpet.storage.locks import locked

_CONDA = ["git>=2.54", "git-lfs", "jujutsu", "lefthook", "nodejs"]
_PYPI = ["pre-commit", "prek"]
_NPM = ["husky@9"]

_ROOT = CACHE / "git-tools"
_READY = _ROOT / "ready"
_WANTED = " ".join(_CONDA + _PYPI + _NPM)
# A folder for each, so that a test can put the tools on the PATH with either git.
_LINKS = {
    "new-git": ["conda/bin/git"],
    "others": [
        *(f"conda/bin/{name}" for name in ("git-lfs", "jj", "lefthook", "node")),
        *(f"venv/bin/{name}" for name in _PYPI),
        "npm/node_modules/.bin/husky",
    ],
}
_NO_MICROMAMBA = (
    "The tests with a new git, husky, lefthook, pre-commit, prek, git-lfs and jj need micromamba "
    "to fetch them. Put it on the PATH (see https://mamba.readthedocs.io), and run "
    "`make toolchain` again."
)


def folder_of(name):
    """Skips the test without the tools, except in CI, which must run everything."""
    if not _is_ready():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs `make toolchain`")
    return _ROOT / name


def put_on_path(name, monkeypatch):
    monkeypatch.setenv("PATH", str(folder_of(name)), prepend=os.pathsep)


def _is_ready():
    return _READY.exists() and _READY.read_text() == _WANTED


def _install():
    shutil.rmtree(_ROOT, ignore_errors=True)
    conda, venv = _ROOT / "conda", _ROOT / "venv"
    path = {"PATH": f"{conda / 'bin'}{os.pathsep}{os.environ['PATH']}"}  # npm looks for node
    for command in (
        ["micromamba", "create", "--yes", "--quiet", "-p", conda, "-c", "conda-forge", *_CONDA],
        [sys.executable, "-m", "venv", venv],
        [venv / "bin/pip", "install", "--quiet", *_PYPI],
        ["npm", "install", "--silent", "--prefix", _ROOT / "npm", *_NPM],
    ):
        subprocess.run(command, check=True, env=os.environ | path)
    for folder, programs in _LINKS.items():
        (_ROOT / folder).mkdir()
        for program in (_ROOT / program for program in programs):
            (_ROOT / folder / program.name).symlink_to(program.resolve(strict=True))
    _READY.write_text(_WANTED)


if __name__ == "__main__":
    with locked(CACHE / "git-tools.lock"):
        if _is_ready():
            sys.exit()
        if not shutil.which("micromamba"):
            print(_NO_MICROMAMBA, file=sys.stderr)
            sys.exit(bool(os.environ.get("CI")))  # elsewhere, the firmware builds without them
        _install()
