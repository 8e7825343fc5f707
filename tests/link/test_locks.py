import subprocess
import sys

import pytest

from deskpet.storage.locks import Taken, is_locked, locked

HOLDER = """
import pathlib, sys
from deskpet.storage.locks import locked
with locked(pathlib.Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def test_a_lock_is_taken_until_its_holder_dies(tmp_path):
    file = tmp_path / "new" / "x.lock"
    command = [sys.executable, "-c", HOLDER, file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(Taken), locked(file, 0.02):
            pass
        holder.kill()
    assert not is_locked(file)


def test_an_error_frees_the_lock(tmp_path):
    with pytest.raises(KeyError), locked(tmp_path / "x.lock"):
        assert is_locked(tmp_path / "x.lock")
        raise KeyError
    assert not is_locked(tmp_path / "x.lock")
