import os
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskpet.git import clues
from deskpet.git.classify import classify, commit_type
from deskpet.git.repository import Repository
from deskpet_firmware.brain.situation import TYPES

CODE = ["src/app.py"]
SUBJECTS = {
    "feat": """feat: dark mode | FEAT(ui)!: drop the old menu | Feature: export to CSV
        feat(docs): search box | feat : spaced out | [feature] offline cache | ✨ Dark mode
        :sparkles: Dark mode | 🎉 Begin | 🐛 feat: the written type wins | Add retry to uploads
        added a progress bar | Adds paging | Implementing OAuth | Initial commit
        PROJ-123 Add export | [PROJ-123] Support IPv6 | PROJ-9: feat: export | #42 allow tabs
        net/http: add Server.Close | Introduce a cache | WIP: add login | Enabled gzip
        Add testimonials page | (cli) show the version | 🚧 Add half a parser
        state, cli: implement approval | Add a parser with tests | IPv6 support""",
    "fix": """fix: off by one | Fix(parser): empty input | hotfix: login | bugfix!: dates
        revert: feat: dark mode | Revert "feat: dark mode" | 🐛 Crash on start | 🚑️ Login
        :bug: Crash | :adhesive_bandage: Margin | Fix crash on empty input | fixed the build
        Fixes #12 | fixing it | ABC-7: Resolve deadlock | mm: slub: prevent double free
        gh-101: Avoid a copy | Don’t crash without a config | ui: fix: flicker | fixup! Add export
        Stopped the leak | Handle missing files | [core] [io] Correct the offset
        fix/login-loop | Layout fixes | Properly fix input | More fixes
        A stray comma crashes it. Fixes #14""",
    "refactor": """refactor: split main | perf(db): batch writes | style: run the formatter
        ♻️ Split main | ♻ Split main | :recycle: Split | ⚡️ Quicker start | Rename foo to bar
        Simplified the loop | Moving helpers | Clean up imports | Dropped dead code
        Tidies up
        auth: extract token checks | Remove unused flag | Rewrote the lexer
        Use pathlib | Tiny refactor""",
    "docs": """docs: install guide | Doc: typo | docs(api)!: rewrite | 📝 Guide | :memo: Guide
        Document the flags | Update README | Add missing docstrings | Clarify a comment""",
    "test": """test: empty input | Tests: more | test(e2e): login | ✅ Cover parser
        :test_tube: Red
        Add tests for the parser | Add a regression test | Cover the error path
        Testing uploads | ssh: add check mode tests | More tests""",
    "chore": """chore: tidy | build(deps): bump x from 1 to 2 | CI: cache wheels | ⬆️ Upgrade
        :wrench: Settings | 🧑‍💻 Nicer scripts | Bump version to 1.2 | Release 2.0 | Upgraded Django
        Merge branch 'fix/login' | Merge pull request #4 from a/b | Update dependencies""",
    None: """wip | stuff | . | Update app.py | asdf | 修正 | Änderungen | Fixture loading | v2
        Additional thoughts | prefix: suffix | 🚧 | :unknown: thing | Newsletter | more changes""",
}


@pytest.mark.parametrize("expected", SUBJECTS)
def test_subjects(expected):
    subjects = [subject.strip() for subject in SUBJECTS[expected].replace("\n", "|").split("|")]
    assert {s: commit_type(s, CODE) for s in subjects} == dict.fromkeys(subjects, expected)


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("README.md docs/conf.py LICENSE", "docs"),
        ("tests/data/notes.md a/b_test.go a/b.spec.ts test_a.py src/test/A.java", "test"),
        (".github/workflows/ci.yml uv.lock requirements-dev.txt Makefile a/.gitignore", "chore"),
        ("package.json vite.config.ts", "chore"),
        ("App.Tests/Login.cs", "test"),
        ("README.md src/app.py", None),
        ("src/contest.py", None),
        ("src/readme.py", None),
        ("", None),
    ],
)
def test_paths_decide_when_they_agree(paths, expected):
    assert commit_type("stuff", paths.split()) == expected


def test_order_of_clues():
    assert commit_type("fix: ✨ add", ["README.md"]) == "fix"
    assert commit_type("✨ Fix", ["README.md"]) == "feat"
    assert commit_type("Fix a typo", ["README.md"]) == "docs"


def test_every_clue_names_a_type_of_the_grid():
    tables = (clues.CONVENTIONAL, clues.GITMOJI, clues.VERBS, clues.OBJECTS, clues.LAST_WORDS)
    named = {kind for table in tables for kind in table.values()} | set(dict(clues.PATHS))
    assert named == set(TYPES)


@given(st.text(), st.lists(st.text()))
def test_any_text_gives_a_type_or_none(subject, paths):
    assert commit_type(subject, paths) in (*TYPES, None)


def head(repo):
    repository = Repository.at(repo.path)
    return repository.commit(repository.resolve("HEAD"))


@pytest.mark.parametrize(
    ("when", "hour", "day"),
    [
        ("02:00 +0900", "late_night", 9),
        ("04:59 -0800", "late_night", 9),
        ("05:00 +1400", "morning", 10),
        ("11:59 +0530", "morning", 10),
        ("12:00 +0000", "afternoon", 10),
        ("16:59 +0000", "afternoon", 10),
        ("17:00 -1100", "evening", 10),
        ("21:59 +0000", "evening", 10),
        ("22:00 +0100", "late_night", 10),
    ],
)
def test_hour_and_day_are_the_commits_own(repo, when, hour, day):
    repo.commit("stuff", f"--date=2025-03-10 {when}")
    days = (date(2025, 3, day) - date(1970, 1, 1)).days
    assert classify(head(repo), "none") == (f"fix.tiny.{hour}.none", days, True)


@pytest.mark.parametrize(
    ("lines", "size"), [(9, "tiny"), (10, "medium"), (200, "medium"), (201, "huge")]
)
def test_size_of_a_root_commit(repo, lines, size):
    repo.commit(files={"a.py": "x\n" * lines})
    assert classify(head(repo), "none").situation.split(".")[1] == size


def test_renames_and_binaries_have_no_lines_and_deletions_do(repo):
    repo.commit(files={"old.py": "x\n" * 500, "gone.py": "y\n" * 3})
    repo.git("mv", "old.py", "new\tname\n.py")
    repo.git("rm", "gone.py")
    repo.commit(files={"image.png": b"\0\n" * 500})
    assert head(repo).changed_lines == 3
    assert (head(repo).added_lines, head(repo).created_files) == (0, 1)
    assert sorted(head(repo).paths) == ["gone.py", "image.png", "new\tname\n.py"]


def test_a_merge_is_as_big_as_what_it_brings(repo):
    repo.commit()
    repo.git("switch", "-c", "side")
    repo.commit(files={"side.py": "x\n" * 50})
    repo.git("switch", "main")
    repo.commit(files={"main.py": "x\n" * 500})
    repo.git("merge", "--no-edit", "side")
    assert (head(repo).changed_lines, head(repo).paths) == (50, ["side.py"])


def test_an_empty_commit_with_no_message(repo):
    repo.git("commit", "--allow-empty", "--allow-empty-message", "-m", "")
    assert (head(repo).subject, head(repo).paths, head(repo).changed_lines) == ("", [], 0)


def test_odd_encodings_and_display_settings(repo):
    repo.git("config", "i18n.commitEncoding", "latin1")
    repo.git("config", "i18n.logOutputEncoding", "utf-16")
    repo.git("config", "color.ui", "always")
    repo.commit(os.fsdecode(b"Fix caf\xe9"))
    assert head(repo).subject == "Fix café"
