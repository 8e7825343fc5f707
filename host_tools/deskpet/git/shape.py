"""Guesses a commit's type from the shape of its change, for when no clue decides.

Each trait of the change gives points to each type, and the type with the most wins.
"""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence

from deskpet.git.clues import path_type
from deskpet.git.repository import Commit
from deskpet_firmware.brain.situation import TYPES

Weights = Mapping[str, Sequence[int]]

_MOST_PATHS = 200  # a vendored tree must not take long

# Printed by tests/git/fit_shape.py.
WEIGHTS: Weights = {
    #                            feat   fix refac  docs  test chore
    "any commit":              (    1,    3,    2,   -1,   -4,    0),
    "creates a file":          (   -6,    0,    0,   -3,    6,    3),
    "files from 0":            (    1,    5,    0,    2,   -4,   -3),
    "files from 2":            (   -1,    4,    2,   -2,   -2,   -1),
    "files from 3":            (    2,    1,    2,   -4,   -5,    4),
    "files from 6":            (    2,   -4,    4,   -2,    0,    2),
    "lines added from 0":      (    1,   -2,   -2,    0,   -2,    4),
    "lines added from 1":      (   -1,    8,    0,   -5,   -2,   -1),
    "lines added from 3":      (   -4,    5,    1,    0,   -4,    1),
    "lines added from 10":     (    1,    1,    2,   -3,   -3,    1),
    "lines added from 30":     (    1,   -1,    1,    1,   -2,   -1),
    "lines added from 100":    (    9,   -3,    2,    1,   -5,   -5),
    "share added from 0%":     (   -4,    2,    5,    1,   -4,   -1),
    "share added from 25%":    (   -2,   -1,    7,   -2,   -4,    1),
    "share added from 45%":    (   -3,    0,    5,    1,   -4,    2),
    "share added from 56%":    (    0,    3,    4,   -3,   -5,    0),
    "share added from 75%":    (    4,    4,   -4,   -1,   -1,   -3),
    "share added from 95%":    (    7,    4,   -6,   -2,   -1,   -2),
    "touches chore":           (    2,   -1,  -11,   -3,    2,   11),
    "touches code":            (    1,    4,    2,   -2,   -4,   -2),
    "touches docs":            (    5,   -5,   -8,   11,   -3,    0),
    "touches no code":         (    1,  -11,   -5,    3,    2,   10),
    "touches test":            (    3,   11,   -1,  -10,    6,   -9),
}  # fmt: skip


def traits(commit: Commit) -> list[str]:
    touched = {path_type(path) or "code" for path in commit.paths[:_MOST_PATHS]}
    share_added = 100 * commit.added_lines // max(commit.changed_lines, 1)
    return [
        "any commit",
        *(f"touches {kind}" for kind in sorted(touched)),
        *["touches no code"] * ("code" not in touched),
        *["creates a file"] * (commit.created_files > 0),
        f"files from {_step(len(commit.paths), (0, 2, 3, 6))}",
        f"lines added from {_step(commit.added_lines, (0, 1, 3, 10, 30, 100))}",
        f"share added from {_step(share_added, (0, 25, 45, 56, 75, 95))}%",
    ]


def likeliest_type(found: Iterable[str], weights: Weights = WEIGHTS) -> str:
    rows = [weights[trait] for trait in found]
    points = [sum(column) for column in zip(*rows, strict=True)]
    return TYPES[points.index(max(points))]


def _step(value: int, steps: Sequence[int]) -> int:
    return steps[bisect(steps, value) - 1]
