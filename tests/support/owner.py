"""A scripted owner who shares a desk with a Life, minute by minute."""

import random
from collections import Counter
from datetime import UTC, datetime
from functools import cache

from deskpet.packs.locate import open_pack
from deskpet_firmware.brain.life import Life
from deskpet_firmware.brain.situation import TYPES, hour_bucket
from deskpet_firmware.brain.vocabulary import INTENTS, MOODS, SPOTS, mood_cell
from deskpet_firmware.pack.catalogue import Catalogue

HOUR = 60
DAY = 24 * HOUR


def utc(text):
    """Minutes since 1970 for an ISO date and time."""
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) // 60


MONDAY = utc("2027-03-01 09:00")


def moments_of(life):
    return list(iter(life.next_moment, None))


@cache
def duck_things():
    return Catalogue(open_pack("duck"))


def adopted(archetype="curious", seed=1, at=MONDAY):
    life = Life(seed)
    life.things.use(duck_things())
    life.set_time(at, 0)
    life.adopt("Pip", "Sam", archetype)
    moments_of(life)
    return life


def restarted(life):
    life = Life.load(life.dump())
    life.things.use(duck_things())
    return life


class Owner:
    """Works weekdays from nine to six and some late evenings, and now and then pets the pet."""

    def __init__(self, life, seed=0, spots=SPOTS, activities=("play", "walk")):
        self.life = life
        self.moods = Counter()
        self.moments = Counter()
        self.events = self.ignored = 0
        self._random = random.Random(seed)
        self._spots = spots
        self._activities = activities

    def spend(self, days):
        for _ in range(days * DAY):
            self.life.tick(1)
            day, minute = divmod(self.life.clock.minute, DAY)
            hour, weekday = minute // HOUR, (day + 3) % 7
            at_desk = (weekday < 5 and 9 <= hour < 18) or (weekday in (1, 5) and hour >= 22)
            if at_desk and self._random.random() < 1 / 30:
                self._visit(hour)
            self.moods[MOODS[mood_cell(self.life.arousal, self.life.valence)]] += 1
            while moment := self.life.next_moment():
                self.moments[moment] += 1
        return self

    def _visit(self, hour):
        pick = self._random.choice
        kind = pick(["commit"] * 5 + ["touch"] * 4 + ["action"] * 3 + ["message", "cheer"])
        if kind == "commit":
            size = pick(["tiny"] * 4 + ["medium"] * 5 + ["huge"])
            tests = pick(["passed", "passed", "failed", "none"])
            self.life.experience(
                kind, f"{pick(TYPES)}.{size}.{hour_bucket(hour)}.{tests}.few", False
            )
        elif kind == "cheer":
            self.life.experience(kind, "", False)
        elif kind == "touch":
            spot = pick(self._spots)
            for _ in range(pick([1, 1, 2, 3])):
                self._do(kind, spot)
        elif kind == "message":
            self._do(kind, pick([*INTENTS, "neutral"]))
        else:
            self._do(pick(["greet", "feed", *self._activities]), "")

    def _do(self, kind, detail):
        self.events += 1
        ignored = self.life.ignores(self.events, kind)
        self.ignored += ignored
        self.life.experience(kind, detail, ignored)
