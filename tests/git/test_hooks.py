"""Setting up and taking down, without a mark on anything that is someone else's."""

import shutil
import socket
import subprocess
import sys

import pytest

from deskpet.git import hooks, launcher, placement, reflog, service, template
from deskpet.git.reflog import poll
from deskpet.storage.places import home
from support.agents import all_ended
from support.repos import Repo, snapshot
from support.sockets import is_waiting_for_an_answer

THEIRS = '#!/bin/sh\n[ "${1-committed}" != committed ] || echo theirs\n'
PYTHON = f"#!{sys.executable}\nprint('theirs')\n"


@pytest.mark.parametrize("script", [THEIRS, PYTHON], ids=["shell", "python"])
def test_other_hooks_are_not_touched_and_removal_leaves_nothing(each_git, repo, queued, script):
    theirs = repo.write(".git/hooks/post-commit", script, 0o755)
    before = snapshot(repo.path)
    assert hooks.install(repo.path) == []
    once = snapshot(repo.path)
    hooks.install(repo.path)
    assert snapshot(repo.path) == once and once[theirs] == before[theirs]
    assert hooks.remove(repo.path) and not hooks.remove(repo.path)
    assert snapshot(repo.path) == before

    hooks.install(repo.path)
    assert (repo.commit(CDPATH="."), queued()) == ("theirs", ["feat"])


def test_a_manager_may_write_its_hook_again(each_git, repo, deskpet, queued):
    for _ in range(2):
        repo.write(".git/hooks/post-commit", PYTHON, 0o755)
        assert deskpet("hook", "install").exit_code == 0
    assert (repo.commit(), queued()) == ("theirs", ["feat"])


@pytest.mark.slow
@pytest.mark.parametrize("hooks_path", [".git/hooks", ".githooks", "/dev/null"])
def test_a_new_git_needs_no_file(new_git, repo, queued, verdict, tmp_path, hooks_path):
    repo.commit(files={".githooks/post-commit": THEIRS})
    repo.git("config", "core.hooksPath", hooks_path)
    before = snapshot(repo.hooks), snapshot(repo.path / ".githooks")
    assert hooks.install(repo.path) == []
    assert (snapshot(repo.hooks), snapshot(repo.path / ".githooks")) == before
    repo.git("worktree", "add", str(tmp_path / "side"))
    Repo(tmp_path / "side", create=False).commit("fix: there")
    assert (queued(), verdict(tmp_path / "side")[:2]) == (["fix"], "ok")


@pytest.mark.slow
def test_reftable(new_git, tmp_path, queued):
    repo = Repo(tmp_path / "tables", create=False)
    repo.path.mkdir()
    repo.git("init", "--ref-format=reftable")
    hooks.install(repo.path)
    repo.commit("feat: hooked")
    repo.commit("feat: amended", "--amend")
    assert queued() == ["feat"]
    poll()
    repo.commit("fix: followed", hooks=False)
    poll()
    assert queued() == ["feat", "fix"]


@pytest.mark.parametrize(
    ("hooks_path", "reason"),
    [
        (".git/hooks", "belongs to something else"),
        (".githooks", "is under version control"),
        ("not/there", "is under version control"),
        ("/dev/null", "turns hooks off"),
    ],
)
def test_with_no_safe_place_it_says_so_and_the_service_covers(
    old_git, repo, queued, verdict, hooks_path, reason
):
    repo.commit(files={".githooks/post-commit": THEIRS})
    taken = repo.write(f".git/hooks/{placement.EVENT}", THEIRS, 0o755)
    repo.git("config", "core.hooksPath", hooks_path)
    exclude = (repo.path / ".git/info/exclude").read_bytes()
    [note] = hooks.install(repo.path)
    assert reason in note and "deskpet service install" in note
    assert verdict(repo.path) == f"fault: {note}"
    with service.running():
        assert verdict(repo.path).startswith("note: No hook can run")
    assert repo.git("status", "--porcelain", "--ignored") == ""
    assert (taken.read_text(), (repo.path / ".git/info/exclude").read_bytes()) == (THEIRS, exclude)
    repo.commit("fix: it")
    poll()
    assert queued() == ["fix"]

    repo.git("config", "core.logAllRefUpdates", "false")
    with service.running():
        assert "fault: " in verdict(repo.path) and "logAllRefUpdates" in verdict(repo.path)


def test_a_submodule(each_git, repo, queued, verdict, tmp_path):
    Repo(tmp_path / "library").commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(tmp_path / "library"))
    inner = Repo(repo.path / "library", create=False)
    assert hooks.install(inner.path) == []
    inner.commit("fix: inside", files={"mended.py": "pass\n"})
    assert (queued(), verdict(inner.path)[:2]) == (["fix"], "ok")


@pytest.mark.parametrize("git_dir", ["dotfiles/.bare", "elsewhere.git"])
def test_a_worktree_that_variables_name(each_git, queued, verdict, tmp_path, monkeypatch, git_dir):
    repo = Repo(tmp_path / "dotfiles")
    (repo.path / ".git").rename(tmp_path / git_dir)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / git_dir))
    monkeypatch.setenv("GIT_WORK_TREE", str(repo.path))
    assert hooks.install(repo.path) == []
    repo.commit("fix: a prompt")
    assert (queued(), verdict(repo.path)[:2]) == (["fix"], "ok")


def test_a_relative_hooks_path_is_another_folder_in_each_worktree(
    old_git, repo, queued, verdict, tmp_path
):
    repo.commit(files={".gitignore": "hooks/\n"})
    repo.git("config", "core.hooksPath", "hooks")
    early, late = (Repo(tmp_path / name, create=False) for name in ("early", "late"))
    repo.git("worktree", "add", str(early.path))
    assert hooks.install(repo.path) == []
    early.commit("fix: early")
    repo.git("worktree", "add", str(late.path))
    assert verdict(late.path).startswith("fault: Git does not run the hook here")
    hooks.install(late.path)
    late.commit("docs: late")
    assert (queued(), verdict(late.path)[:2]) == (["fix", "docs"], "ok")
    hooks.remove(early.path)
    assert not list(tmp_path.rglob(placement.EVENT))


def test_once_someone_adds_to_our_file_it_is_theirs(old_git, hooked):
    with (hooked.hooks / placement.EVENT).open("a") as hook:
        hook.write(THEIRS)
    hooks.remove(hooked.path)
    assert "theirs" in hooked.commit()


def test_a_shared_hooks_folder_serves_only_those_set_up(old_git, repo, queued, tmp_path):
    repo.git("config", "--global", "core.hooksPath", str(tmp_path / "shared"))
    other = Repo(tmp_path / "other")
    hooks.install(repo.path)
    hooks.install(other.path)
    hooks.remove(other.path)
    assert other.commit("fix: unseen") == repo.commit("feat: seen") == ""
    assert queued() == ["feat"]
    hooks.remove(repo.path)
    assert list((tmp_path / "shared").iterdir()) == []


@pytest.mark.slow
def test_one_set_up_for_old_and_new_repositories(each_git, deskpet, queued, tmp_path):
    old = [Repo(tmp_path / "code" / name) for name in ("a", "clients/b")]
    assert deskpet("hook", "install", "--global", "code").exit_code == 0
    old[1].commit("feat: old")
    clone, idle = (Repo(tmp_path / name, create=False) for name in ("clone", "idle"))
    for new in (clone, idle):
        assert old[1].git("clone", "--quiet", ".", str(new.path)) == ""
    clone.commit("fix: new", files={"new.py": ""})
    unborn = Repo(tmp_path / "unborn")
    assert queued() == ["feat", "fix"]
    assert "hookspath" not in clone.git("config", "--list")

    assert deskpet("hook", "remove", "--global").exit_code == 0
    assert not (tmp_path / ".gitconfig").exists()
    for repo in [*old, clone, idle, unborn]:
        repo.commit("docs: unseen")
        assert not (repo.hooks / placement.EVENT).exists()
        assert not launcher.path(repo.path / ".git").exists()
    assert (queued(), reflog.registered()) == (["feat", "fix"], [])

    hooks.install(unborn.path)
    unborn.commit("test: wanted again")
    assert queued() == ["feat", "fix", "test"]


def test_one_repository_can_leave_the_set_up_for_all(each_git, queued, verdict, tmp_path):
    template.install()
    repo = Repo(tmp_path / "new")
    assert verdict(repo.path).startswith("ok")
    assert hooks.remove(repo.path)
    repo.commit("feat: unseen")
    assert verdict(repo.path).startswith("note: This repository has no deskpet hook")
    hooks.install(repo.path)
    repo.commit("fix: seen")
    assert queued() == ["fix"]


def test_a_folder_inside_a_dotfiles_repository_is_searched(deskpet, queued, tmp_path):
    dotfiles = Repo(tmp_path / "home")
    dotfiles.write(".gitignore", "*")
    project = Repo(dotfiles.path / "code" / "one")
    assert deskpet("hook", "install", "home/code").stdout == f"Set up {project.path}.\n"
    dotfiles.git("commit", "--allow-empty", "-m", "feat: unseen")
    project.commit("fix: seen")
    assert queued() == ["fix"]
    assert deskpet("hook", "install", "home").stdout.count("Set up") == 2


def test_the_users_own_template_is_kept(old_git, repo):
    repo.write("template/hooks/post-commit", THEIRS, 0o755)
    repo.git("config", "--global", "init.templateDir", str(repo.path / "template"))
    before = snapshot(repo.path / "template")
    assert template.install() == repo.path / "template"
    template.remove()
    assert snapshot(repo.path / "template") == before
    assert repo.git("config", "init.templateDir").endswith("template")


def test_a_dead_python_is_harmless_and_the_cure_reaches_new_repositories(
    each_git, repo, queued, verdict, monkeypatch, tmp_path
):
    with monkeypatch.context() as before_an_upgrade:
        before_an_upgrade.setattr(sys, "executable", "/gone/it's\npython")
        template.install()
        hooks.install(repo.path)
    assert repo.commit() == ""
    assert "/gone/it's\npython, which is gone" in verdict(repo.path)
    hooks.install(repo.path)
    Repo(tmp_path / "new").commit("fix: it")
    assert (queued(), verdict(repo.path)[:2]) == (["fix"], "ok")


def test_doctor_says_ok_only_if_git_ran_the_hook(old_git, hooked, verdict):
    before = snapshot(hooked.path)
    assert verdict(hooked.path).startswith("ok")
    assert snapshot(hooked.path) == before
    (hooked.hooks / placement.EVENT).chmod(0o644)
    assert verdict(hooked.path).startswith("fault: Git does not run the hook here")
    shutil.rmtree(hooked.hooks)
    hooks.install(hooked.path)
    assert verdict(hooked.path).startswith("ok")


def test_a_broken_script_cannot_fail_a_commit(each_git, hooked, verdict):
    launcher.path(hooked.path / ".git").write_text("echo noise; exit 1 (")
    assert hooked.commit() == ""
    assert verdict(hooked.path).startswith("fault")


def test_a_failure_in_the_background_is_kept_for_doctor(hooked, queued, verdict):
    assert hooked.commit(DESKPET_TIMEOUT="soon") == ""
    assert queued() == ["feat"]
    assert "DESKPET_TIMEOUT" in verdict(hooked.path)


def test_a_commit_does_not_wait_for_the_pet(each_git, hooked, monkeypatch):
    with all_ended(), socket.create_server(("127.0.0.1", 0)) as server:
        monkeypatch.setenv("DESKPET_PORT", f"socket://127.0.0.1:{server.getsockname()[1]}")
        commit = ["git", "commit", "--allow-empty", "-m", "fix: it"]
        subprocess.run(commit, capture_output=True, close_fds=False, check=True)
        with server.accept()[0] as line:
            assert is_waiting_for_an_answer(line)


def test_a_commit_counts_though_the_state_folder_has_gone(each_git, hooked, queued):
    shutil.rmtree(home())
    hooked.commit("fix: it")
    hooked.commit("docs: more")
    assert queued() == ["fix", "docs"]


def test_the_hook_leaves_no_notes_and_no_mark_on_a_mere_clone(new_git, repo, tmp_path):
    repo.commit()
    template.install()
    repo.git("clone", ".", "../clone")
    repo.commit()
    Repo(tmp_path / "clone", create=False).git("pull")
    assert not [*home().glob("git-[0-9]*"), *tmp_path.glob("clone/.git/deskpet*")]


def test_outside_a_repository(deskpet):
    result = deskpet("hook", "install")
    assert (result.exit_code, "git init" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("module", "also_barred"), [("deskpet.git.wake", {"click"}), ("deskpet.commands.git", set())]
)
def test_the_commit_path_imports_nothing_heavy(module, also_barred):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert module in loaded
    heavy = {"PIL", "pydantic", "rich", "openai", "mpremote", "rp2040py", "deskpet.packs"}
    assert not (heavy | also_barred).intersection(loaded)


def test_removing_everywhere_tells_of_each_repository_once(repo, deskpet):
    hooks.install(repo.path)
    said = deskpet("hook", "remove", "--global", repo.path).stdout
    assert said.count(str(repo.path)) == 1
