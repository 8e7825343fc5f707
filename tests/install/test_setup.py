import pytest
from click.testing import _NamedTextIOWrapper

from deskpet.commands import setup as command
from deskpet.git import health, template
from deskpet.git.repository import Repository
from deskpet.install import drives
from deskpet_firmware.link import board_requests
from support.repos import Repo, private_environment

ADOPTION = "y\nPip\nSam\nduck\ncurious\n"


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """The home folder of someone at a terminal, in a repository, who has used one coding agent."""
    for name, value in private_environment(tmp_path).items():
        if name != "DESKPET_PORT":
            monkeypatch.setenv(name, value)
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(drives, "_ROOT", tmp_path)
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: True)
    (tmp_path / ".claude").mkdir()
    monkeypatch.chdir(Repo(tmp_path / "project").path)
    return tmp_path


@pytest.fixture
def installs(monkeypatch):
    """tests/install has the install itself."""
    calls = []
    monkeypatch.setattr(command, "install_pet", lambda *arguments: calls.append(arguments))
    return calls


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_yes_sets_all_up_and_a_second_run_changes_nothing(deskpet, served_pet, pet, user):
    pet.inputs.readings = lambda: []
    result = deskpet("setup", input="y\n" * 8 + ADOPTION + "y\n" * 3)
    assert result.exit_code == 0 and "That is all" in result.output, result.output
    assert "test.display" in result.output and "Codex" not in result.output
    assert health.is_set_up(Repository.at(user / "project")) and template.folders()
    assert "deskpet" in (user / ".claude/settings.json").read_text()

    before = files_in(user)
    again = deskpet("setup", input="\n\n").output
    for words in ("Its name is Pip", "repository has the hook", "Claude Code has", "That is all"):
        assert words in again
    assert files_in(user) == before


def test_no_changes_nothing(deskpet, served_pet, user):
    before = files_in(user)
    assert "That is all" in deskpet("setup", input="n\n" * 5).output
    assert files_in(user) == before
    assert '"name": ""' in deskpet("status", "--json").output


def test_a_step_that_fails_does_not_end_the_rest(deskpet, served_pet, user):
    (user / ".claude/settings.json").write_text("{ not JSON")
    result = deskpet("setup", input="n\nn\ny\nn\ny\n")
    assert "settings.json" in result.stderr and "That is all" in result.output


def test_outside_a_repository_only_the_global_hook_is_offered(
    deskpet, served_pet, user, monkeypatch
):
    monkeypatch.chdir(user)
    output = deskpet("setup", input="n\n" * 4).output
    assert "this repository" not in output and "global git" in output and "That is all" in output


def test_without_a_pet_it_offers_to_install_one(deskpet, installs):
    output = deskpet("setup", input="n\n").output
    assert "the knob" in output and "again when the board is ready" in output and not installs
    deskpet("setup", "--board", "macropad", input="y\n")
    assert installs == [("macropad", None, None)]


def test_only_older_firmware_is_offered_an_upgrade(deskpet, served_pet, pet, installs, monkeypatch):
    pet.system.name = "pico"
    assert "The pet is installed" in deskpet("setup", input="n\n" * 5).output
    monkeypatch.setattr(board_requests, "VERSION", "0.0.1")
    assert "Upgrade it" in deskpet("setup", input="y\n" + "n\n" * 5).output
    assert installs == [(None, None, served_pet.url)]


def test_a_script_is_told_which_commands_to_use(deskpet, monkeypatch):
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: False)
    assert "needs a terminal" in deskpet("setup", input="y\n" * 20).stderr
