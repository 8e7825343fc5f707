"""What holds for any history, and for any dump that `load` accepts."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskpet_firmware.brain import fields
from deskpet_firmware.brain.dice import SMALL_INT_MAX
from deskpet_firmware.brain.life import ARCHETYPES, Life
from deskpet_firmware.brain.life.clock import LAST_MINUTE
from deskpet_firmware.brain.situation import ROW_COUNT, situation_of
from deskpet_firmware.brain.vocabulary import INTENTS, MOMENTS, MOODS, SPOTS
from support.owner import DAY, MONDAY, Owner, adopted, moments_of

HAPPENINGS = [
    *[(kind, "") for kind in ("greet", "feed", "walk", "play", "touch", "cheer")],
    *[("touch", spot) for spot in SPOTS],
    *[("message", intent) for intent in (*INTENTS, "neutral")],
    *[("commit", situation_of(row)) for row in range(0, ROW_COUNT, 97)],
]
STEPS = st.one_of(
    st.tuples(st.just("tick"), st.integers(0, 40) | st.integers(0, SMALL_INT_MAX)),
    st.tuples(st.just("set_time"), st.integers(0, LAST_MINUTE), st.integers(-1440, 1440)),
    st.tuples(st.just("adopt"), st.just("Pip"), st.just(""), st.sampled_from(ARCHETYPES)),
    st.builds(lambda h, i: ("experience", *h, i), st.sampled_from(HAPPENINGS), st.booleans()),
)
ODD_VALUES = [
    None, True, -1, -1440, 0, 99, 100, 4320, 9999, 99_999, 10**6, LAST_MINUTE, SMALL_INT_MAX,
    1 << 40, 1.0, "", "7", "\ud800", "x" * 500, [], [[]], [[1, 2, 3]], {}, {"x": 1},
]  # fmt: skip


def walk(data, path=()):
    """Every value inside some JSON, with its path."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key), data[key]
            yield from walk(data[key], (*path, key))


def check_invariants(life):
    status, dump = life.status(), life.dump()
    assert all(
        0 <= level <= 100 for level in (life.arousal, life.valence, *status["needs"].values())
    )
    for _, value in walk([dump, status, life.diary(), life.context()]):
        assert not isinstance(value, float)
        assert not isinstance(value, int) or abs(value) <= SMALL_INT_MAX
    assert set(moments_of(life)) <= {name for name, _ in MOMENTS} | set(MOODS)
    assert Life.load(json.loads(json.dumps(dump, ensure_ascii=False).encode())).dump() == dump


@pytest.fixture(scope="module")
def full_dump():
    return Owner(adopted()).spend(20).life.dump()


@pytest.mark.slow
@settings(max_examples=80)
@given(st.integers(0, SMALL_INT_MAX), st.lists(STEPS, max_size=25))
def test_any_history_stays_in_range_and_survives_a_save(seed, steps):
    life = Life(seed)
    for method, *arguments in steps:
        getattr(life, method)(*arguments)
        check_invariants(life)


@pytest.mark.slow
def test_any_odd_value_is_refused_by_name_or_is_harmless(full_dump):
    paths = [path for path, _ in walk(full_dump) if path[2:3] in ((), (0,)) or path[0] != "diary"]
    accepted = 0
    for *parents, key in paths:
        for odd in ODD_VALUES:
            holder = dump = json.loads(json.dumps(full_dump))
            for parent in parents:
                holder = holder[parent]
            holder[key] = odd
            try:
                life = Life.load(dump)
            except ValueError as error:
                assert "'" in str(error)
                continue
            accepted += 1
            life.tick(20)
            for kind, detail in HAPPENINGS:
                life.experience(kind, detail, life.ignores(SMALL_INT_MAX, kind))
            life.set_time(MONDAY + 30 * DAY, 0)
            check_invariants(life)
    assert 0 < accepted < len(paths) * len(ODD_VALUES) // 2


def test_a_missing_field_is_named(full_dump):
    for key in full_dump:
        with pytest.raises(ValueError, match=f"'{key}' is missing"):
            Life.load({name: value for name, value in full_dump.items() if name != key})


def test_a_full_dump_is_small(full_dump):
    longest = {"entries": [[MONDAY, "did_check_on_you", 839, -1]] * 16, "untold": 16}
    dump = Life.load(full_dump | {"name": "鴨" * 20, "owner": "鴨" * 20, "diary": longest}).dump()
    assert len(json.dumps(dump, ensure_ascii=False).encode()) < 2000


@pytest.mark.parametrize(
    ("check", "good", "bad"),
    [
        (lambda data: fields.integer(data, "x", 0, 5), 5, [6, -1, True, 1.0, "1"]),
        (lambda data: fields.text(data, "x", 2), "ab", ["abc", 1]),
        (lambda data: fields.flag(data, "x"), False, [0, "true"]),
        (lambda data: fields.choice(data, "x", ("a", "b")), "b", ["B", ["a"]]),
        (lambda data: fields.mapping(data, "x"), {}, [[]]),
        (lambda data: fields.sequence(data, "x", 1), [0], [[0, 0], "a"]),
    ],
)
def test_field_checkers(check, good, bad):
    assert check({"x": good}) == good
    for data in [{}, None, [], "x", {"x": None}, *({"x": value} for value in bad)]:
        with pytest.raises(ValueError, match="'x'"):
            check(data)
