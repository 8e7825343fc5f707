"""Fifty signals a second from ten processes, with commits among them."""

import pytest

from deskpet_firmware import files
from support.signal_storm import storm


@pytest.mark.slow
def test_it_loses_no_commit_ends_in_the_right_state_and_writes_no_flash(
    served_pet, monkeypatch, scaled
):
    store, write, saves = served_pet.pet.loop.pet.store, files.write_sealed, []

    def note_why(*written):
        saves.append("event numbers" if store.reserve_is_low() else "something else")
        write(*written)

    served_pet.request("save")
    monkeypatch.setattr(files, "write_sealed", note_why)
    outcome = storm(served_pet, seconds=scaled(2, 60))
    commits = len(outcome.commit_waits)
    print(f"{outcome.signals_a_second:.1f} signals a second, {commits} commits, saves: {saves}")
    assert commits
    assert (outcome.commits_lost, outcome.wrong_states) == (0, 0)
    assert set(saves) <= {"event numbers"}
    assert len(saves) <= commits // 96
