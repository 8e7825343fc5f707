import shutil

import pytest

from deskpet.doctor.git_checks import check_hook
from deskpet.git import hooks, outbox, placement
from support.git_tools import put_on_path
from support.repos import Repo, private_environment


@pytest.fixture(autouse=True)
def private_git(tmp_path, monkeypatch):
    for name, value in private_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    state = tmp_path / "pet's $home"
    monkeypatch.setenv("DESKPET_HOME", str(state))
    monkeypatch.setenv("GIT_EDITOR", "true")
    monkeypatch.chdir(tmp_path)
    yield
    shutil.rmtree(state / "signals", ignore_errors=True)  # which ends a keeper that a hook started


@pytest.fixture(params=["old git", pytest.param("new git", marks=pytest.mark.slow)])
def each_git(request, monkeypatch):
    """The system's git, then one that has hooks in its configuration. Name it before `repo`."""
    if request.param == "new git":
        put_on_path("new-git", monkeypatch)
    assert placement.git_has_config_hooks() or request.param == "old git"


@pytest.fixture
def old_git(monkeypatch):
    """Hook files, whichever git the system has."""
    monkeypatch.setattr(placement, "git_has_config_hooks", lambda: False)


@pytest.fixture
def new_git(monkeypatch):
    put_on_path("new-git", monkeypatch)


@pytest.fixture
def verdict():
    """What `doctor` says of the hook in a folder, as "level: message" lines."""
    return lambda folder: "\n".join(f"{one.level}: {one.message}" for one in check_hook(folder))


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """An empty repository, which is also the current folder."""
    repo = Repo(tmp_path / """Sam's "best" $repo""")
    monkeypatch.chdir(repo.path)
    return repo


@pytest.fixture
def hooked(repo):
    hooks.install(repo.path)
    return repo


@pytest.fixture
def origin(repo, tmp_path):
    """A bare repository, which is the remote of `repo`."""
    repo.git("init", "--bare", "-b", "main", str(tmp_path / "origin.git"))
    repo.git("remote", "add", "origin", str(tmp_path / "origin.git"))
    return Repo(tmp_path / "origin.git", create=False)


@pytest.fixture
def queued():
    """`queued("tests")` lists that bucket of each waiting commit, oldest first."""

    def buckets(dimension="type"):
        position = ("type", "size", "hour", "tests").index(dimension)
        return [event.situation.split(".")[position] for event in outbox.waiting()]

    return buckets
