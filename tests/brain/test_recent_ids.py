from hypothesis import given
from hypothesis import strategies as st

from deskpet_firmware.brain.recent_ids import MAX_ID, RecentIds

IDS = st.text("a b", min_size=1, max_size=3) | st.text("ab", min_size=MAX_ID, max_size=MAX_ID)


@given(added=st.lists(IDS, unique=True), asked=IDS, kept=st.integers(1, 6))
def test_it_behaves_as_a_list_of_the_latest(added, asked, kept):
    ids, latest = RecentIds(kept), added[-kept:]
    for one in added:
        ids.add(one)
    assert (ids.dump(), ids.count) == (latest, len(latest))
    for one in (*added, asked):
        assert ids.place_of(one) == (latest.index(one) if one in latest else -1)
