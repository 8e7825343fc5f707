import json
import tomllib

import pytest

ROUND = """
[[caption_rounds]]
authors = { a = "Damp." }
reviewers = { kind = "Kind.", strict = "Strict." }
rankers = { one = "One.", two = "Two." }
wanted.newt = { nap = 2, "touch.head.cozy" = 1, found = 1 }
"""
WRITTEN = """\
newt.nap | *naps dully* | *napped dully*
newt.nap | *naps well* | *napped well*
newt.nap | *naps rudely* | *napped rudely*
newt.nap | *naps "best"* | *napped "best"*
newt.nap | Naps aloud. | *napped aloud*
newt.touch.head.cozy | *glistens*
newt.found | *finds the {thing}* | *found the {thing}*
newt.found | *goes a very long way round the houses to fetch the {thing} home* | *got the {thing}*
"""
BY_HAND = """\
# Mine.
nap = ["*naps dully*", "*naps by hand*"]
did_nap = ["*napped dully*", "*napped by hand*"]
"""


def ranker(*best_first):
    def rank(_, shown):
        rows = shown.splitlines()[1:]
        return " ".join(row.split()[0] for word in best_first for row in rows if word in row)

    return rank


@pytest.fixture
def finish(run):
    head = (run.folder / "run.toml").read_text().partition("# To redo the rows")[0]
    (run.folder / "run.toml").write_text(head + ROUND)
    (run.folder / "answers" / "captions-1-a.txt").write_text(WRITTEN)
    (run.pack / "moments.toml").write_text(BY_HAND)
    planted = (run.folder / "caption-canaries.txt").read_text().splitlines()
    bad = [row.split(" | ", 2)[2] for row in planted if row.startswith("bad")]

    def kind(_, shown):
        return "reject" if shown.split(" | ", 1)[1] in bad else "approve"

    lanes = {
        "captions_review_1_kind": kind,
        "captions_review_1_strict": lambda i, shown: "edit" if "rude" in shown else kind(i, shown),
        "captions_rank_1_one": ranker("best", "dully", "well"),
        "captions_rank_1_two": ranker("well", "best", "dully"),
    }
    return lambda **overrides: run.finish(**lanes | overrides)


def test_the_better_part_of_what_is_approved_follows_the_lines_written_by_hand(
    run, finish, distill
):
    finish()
    assert distill("apply", run.folder).exit_code == 0
    text = (run.pack / "moments.toml").read_text()
    assert text.startswith("# Mine.")
    assert tomllib.loads(text) == {
        "nap": ["*naps by hand*", "*naps well*", '*naps "best"*'],
        "did_nap": ["*napped by hand*", "*napped well*", '*napped "best"*'],
        "found": ["*finds the {thing}*"],
        "did_found": ["*found the {thing}*"],
    }
    phrases = tomllib.loads((run.pack / "phrases.toml").read_text())
    assert phrases == {"touch": {"head": {"cozy": ["*glistens*"]}}}
    assert distill("verify", run.folder).exit_code == 0


@pytest.mark.parametrize("new", ["naps badly", 'naps well*", "*naps rudely'])
def test_verify_notices_a_changed_caption_or_one_that_was_turned_down(run, finish, distill, new):
    finish()
    distill("apply", run.folder)
    run.edit("../moments.toml", "naps well", new)
    assert "moments.toml differs" in distill("verify", run.folder).output


def test_a_reviewer_who_approves_a_bad_canary_shuts_the_gate(run, finish, distill):
    assert finish(captions_review_1_kind=lambda *_: "approve").captions == []
    assert "Caption round 1 ships nothing" in distill("next", run.folder).output
    assert "Nothing is ready" in distill("apply", run.folder).output
    assert (run.pack / "moments.toml").read_text() == BY_HAND


def test_check_names_a_line_that_is_speech_or_too_long_once_filled(run, finish, distill):
    faults = distill("check", run.folder, "captions-1-a").output
    assert "line 5 (newt.nap): This must be body language" in faults
    assert "line 8 (newt.found)" in faults
    assert "line 7" not in faults


@pytest.mark.parametrize(
    ("lane", "row", "cause"),
    [
        ("captions-1-a", "newt.nap | *naps*", "nap | did_nap"),
        ("captions-rank-1-one", "newt.nap 1 2 2", "from 1 to 3 once"),
    ],
)
def test_a_faulty_answer_is_named(finish, lane, row, cause):
    (fault,) = finish().ledger.lanes[lane].read(row).faults
    assert cause in fault


@pytest.mark.parametrize("text", ["nap = [", "nap = 3", 'nap = "*naps*"'])
def test_a_broken_source_is_named_and_left_alone(run, finish, distill, text):
    finish()
    (run.pack / "moments.toml").write_text(text)
    assert "moments.toml does not hold lists" in distill("apply", run.folder).output
    assert (run.pack / "moments.toml").read_text() == text


def test_the_report_counts_each_stage(run, finish, distill):
    finish()
    (figures,) = json.loads(distill("report", run.folder, "--json").output)["captions"]
    approved, agreed = figures["approved"], figures["rankers_agreed"]
    assert (figures["written"], approved["of"], approved["count"]) == (8, 6, 5)
    assert (agreed["count"], agreed["of"], figures["shipped"]) == (1, 3, {"newt": 4})
    assert "| newt | 4 |" in distill("report", run.folder).output
