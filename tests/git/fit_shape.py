"""Fits the weights in deskpet/git/shape.py, and measures the whole classifier.

    python tests/git/fit_shape.py commits.jsonl

docs/reading-commits.md has the file's form and the method.
"""

import json
import math
import re
import sys
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from deskpet.git import shape
from deskpet.git.classify import commit_type
from deskpet.git.repository import Commit
from deskpet_firmware.brain.situation import TYPES

_ROUNDS = 60
_STEP = 0.8
_PENALTY = 2
_POINTS_TO_A_LOGIT = 10


class Sample(NamedTuple):
    source: str
    truth: str
    by_clue: str | None
    traits: tuple[str, ...]


def sample_of(record):
    added, deleted = (sum(file[column] for file in record["files"]) for column in (0, 1))
    paths = [file[2] for file in record["files"]]
    subject = record["subject"]
    commit = Commit("", subject, datetime.min, paths, added + deleted, added, record["created"])
    traits = tuple(shape.traits(commit))
    return Sample(record["source"], record["type"], commit_type(subject, paths), traits)


def fit(samples):
    """Logistic regression on the commits that no clue decides, rounded to whole points."""
    cases = defaultdict(Counter)
    for sample in samples:
        if not sample.by_clue:
            cases[sample.traits][sample.truth] += 1
    seen = Counter(trait for sample in samples if not sample.by_clue for trait in sample.traits)
    logits = {trait: [0.0] * len(TYPES) for trait in seen}
    for _ in range(_ROUNDS):
        slopes = {trait: [-_PENALTY * logit for logit in row] for trait, row in logits.items()}
        for traits, truths in cases.items():
            odds = [math.exp(sum(column)) for column in zip(*map(logits.get, traits), strict=True)]
            for index, kind in enumerate(TYPES):
                error = truths[kind] - truths.total() * odds[index] / sum(odds)
                for trait in traits:
                    slopes[trait][index] += error
        for trait, row in logits.items():
            for index, slope in enumerate(slopes[trait]):
                row[index] += _STEP * slope / (seen[trait] + 10)  # a rare trait moves warily
    points = {trait: [round(_POINTS_TO_A_LOGIT * x) for x in row] for trait, row in logits.items()}
    return defaultdict(lambda: [0] * len(TYPES), points)


def cross_validate(samples):
    """Each sample with its verdict, by weights that never saw its repository."""
    for source in sorted({sample.source for sample in samples}):
        weights = fit([sample for sample in samples if sample.source != source])
        for sample in samples:
            if sample.source == source:
                yield sample, sample.by_clue or shape.likeliest_type(sample.traits, weights)


def print_scores(verdicts):
    groups = defaultdict(list)
    for sample, verdict in verdicts:
        how = "by a clue" if sample.by_clue else "guessed"
        for group in ("all", how, f"from {sample.source}", f"truly {sample.truth}"):
            groups[group].append((verdict, sample.by_clue or "chore", sample.truth))
    print(f"{'':56}commits  right  without the shape")
    for group, rows in sorted(groups.items()):
        right, before = (sum(row[i] == row[-1] for row in rows) / len(rows) for i in (0, 1))
        print(f"{group:56}{len(rows):7}{right:7.1%}{before:7.1%}")


def print_weights(weights):
    def in_order(trait):
        return re.sub(r"\d+", lambda number: number[0].zfill(3), trait)

    print(f"    #{'':26}" + "".join(f"{kind[:5]:>6}" for kind in TYPES))
    for trait in sorted(weights, key=in_order):
        row = ",".join(f"{points:5}" for points in weights[trait])
        print(f"    {json.dumps(trait) + ':':27}({row}),")


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_bytes().splitlines()
    samples = [sample_of(json.loads(line)) for line in lines if line.strip()]
    print_scores(cross_validate(samples))
    print_weights(fit(samples))
