"""What an owner would have seen over a simulated lifetime: the figures, in data and in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from math import ceil
from typing import Any

from deskpet.sim.lifetime import FIRST_DAY, Lifetime, Showing

# A list is long enough if its lines would each show this often in 90 days, which leaves room for
# the luck of the draw below 25.
_SHOWINGS_IN_90_DAYS = 12
_LISTS_SHOWN = 25

Figures = dict[str, Any]


def figures(lifetime: Lifetime) -> Figures:
    showings = lifetime.showings
    idle = [showing for showing in showings if showing.idle]
    line, times = max(
        Counter(showing.line for showing in showings).items(),
        key=lambda counted: counted[1],
        default=("", 0),
    )
    return {
        "days": lifetime.days,
        "lines_shown": len(showings),
        "distinct_lines": len({showing.line for showing in showings}),
        "commonest_line": {"line": line, "times": times},
        "repeats_within_a_day": _repeats(showings),
        "idle_captions": len(idle),
        "idle_repeats_within_a_day": _repeats(idle),
        "touch_moods": _shares(lifetime.touch_moods),
        "desk_moods": _shares(lifetime.desk_moods),
        "diary_entries": len(lifetime.diary),
        "distinct_diary_lines": len({entry.line for entry in lifetime.diary}),
        "keepsakes": sum(thing["kind"] == "keepsake" for thing in lifetime.album),
        "lists": _lists(lifetime),
        "weeks": _weeks(lifetime),
    }


def describe(found: Figures) -> Iterator[str]:
    commonest, shown = found["commonest_line"], found["lines_shown"]
    repeated = found["repeats_within_a_day"] / max(1, shown)
    rows = {
        "lines shown": f"{shown:,}, of which {found['distinct_lines']:,} distinct",
        "commonest line": f"{commonest['times']} times: {commonest['line']}",
        "repeats within a day": f"{repeated:.1%}",
        "idle captions": (
            f"{found['idle_captions']:,}, with {found['idle_repeats_within_a_day']} repeats "
            "within a day"
        ),
        "moods at a touch": _percentages(found["touch_moods"]),
        "moods while you work": _percentages(found["desk_moods"]),
        "diary": f"{found['diary_entries']:,} entries, {found['distinct_diary_lines']} distinct",
        "keepsakes": str(found["keepsakes"]),
    }
    yield from (f"{label:<22}{value}" for label, value in rows.items())
    yield f"\n{'list':<28}{'shown':>6}{'top line':>10}{'lines':>7}{'enough':>8}"
    for row in found["lists"][:_LISTS_SHOWN]:
        lines = row["lines"] or "-"
        yield f"{row['key']:<28}{row['shown']:>6}{row['top_line']:>10}{lines:>7}{row['enough']:>8}"
    yield f"\n{'week':<6}{'new lines':<11}new things"
    for number, week in enumerate(found["weeks"], 1):
        yield f"{number:<6}{week['new_lines']:<11}{', '.join(week['new_things'])}".rstrip()


def _repeats(showings: Sequence[Showing]) -> int:
    return len(showings) - len({(showing.day, showing.line) for showing in showings})


def _shares(names: Sequence[str]) -> dict[str, float]:
    return {name: round(count / len(names), 3) for name, count in Counter(names).most_common()}


def _percentages(shares: dict[str, float]) -> str:
    return ", ".join(f"{name} {share:.0%}" for name, share in shares.items() if share >= 0.005)


def _by_list(showings: Iterable[Showing]) -> dict[str, list[Showing]]:
    lists = defaultdict(list)
    for showing in showings:
        lists[showing.key].append(showing)
    return lists


def _lists(lifetime: Lifetime) -> list[Figures]:
    """The most worn first. A commit's lines vary with its row, so they have no one length."""
    rows: list[Figures] = [
        {
            "key": key,
            "shown": len(shown),
            "top_line": max(Counter(showing.line for showing in shown).values()),
            "repeats_within_a_day": _repeats(shown),
            "lines": lifetime.lengths.get(key),
            "enough": ceil(len(shown) * 90 / max(90, lifetime.days) / _SHOWINGS_IN_90_DAYS),
        }
        for key, shown in _by_list(lifetime.showings).items()
    ]
    return sorted(rows, key=lambda row: (-row["top_line"], row["key"]))


def _weeks(lifetime: Lifetime) -> list[Figures]:
    weeks: list[Figures] = [{"new_lines": 0, "new_things": []} for _ in range(0, lifetime.days, 7)]
    for day in {showing.line: showing.day for showing in reversed(lifetime.showings)}.values():
        weeks[(day - 1) // 7]["new_lines"] += 1
    for thing in lifetime.album:
        days = min((date.fromisoformat(thing["date"]) - FIRST_DAY).days, lifetime.days - 1)
        weeks[days // 7]["new_things"].append(thing["id"])
    return weeks
