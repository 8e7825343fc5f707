"""Reads `things.toml`: what a pet can come to own, and what earns each thing."""

import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from deskpet.packs import content
from deskpet.packs.sources.words import THINGS, Source
from deskpet.packs.words.typesetter import Typesetter
from deskpet.parsing.problems import Findings
from deskpet.parsing.toml_file import Table, load, one_of
from deskpet_firmware.brain.vocabulary import FIRSTS, SEASONS, first_key
from deskpet_firmware.pack.catalogue import KINDS
from deskpet_firmware.pack.layout import MAX_THINGS, THING

_LOWEST_HASH = 256  # the keys below are those of firsts
_KEYS = 1 << 16


@dataclass(frozen=True)
class Thing:
    """`kind` is one of `catalogue.KINDS`. What does not apply to it is "" or 0."""

    id: str
    kind: str
    name: str = ""
    season: str = ""
    first: str = ""
    bond: int = 0

    @property
    def key(self) -> int:
        """What a save knows it by. This must never change."""
        return first_key(self.id) if self.kind == "first" else thing_key(self.id)


def thing_key(thing_id: str) -> int:
    """For anything but a first."""
    return _LOWEST_HASH + zlib.crc32(thing_id.encode()) % (_KEYS - _LOWEST_HASH)


def _id(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9_]{1,24}", text):
        raise ValueError(f"'{text}' cannot be an id. Use up to 24 of a-z, 0-9 and _.")
    if text in FIRSTS or re.fullmatch(r"plant_\d+", text):
        raise ValueError(f"'{text}' is the id of a first or of a plant's stage. Choose another.")
    return text


def _words(limit: int) -> AfterValidator:
    def tidy(text: str) -> str:
        text = " ".join(unicodedata.normalize("NFC", text).split())
        if not 0 < len(text) <= limit or set(text) & set("{}*"):
            raise ValueError(f"Use 1 to {limit} characters, without braces or asterisks.")
        return text

    return AfterValidator(tidy)


def _rising(stages: list[int]) -> list[int]:
    if stages != sorted(set(stages)):
        raise ValueError("Each stage must take more bond than the one before.")
    return stages


_Id = Annotated[str, AfterValidator(_id)]
_Name = Annotated[str, _words(20)]
_Bond = Annotated[int, Field(ge=0, le=0xFFFF, strict=True)]


class _Keepsake(Table):
    name: _Name = ""
    season: Annotated[str, one_of(SEASONS)] = ""
    first: Annotated[str, one_of(FIRSTS)] = ""


class _Gift(Table):
    name: _Name = ""
    bond: _Bond = 0


class _Plant(Table):
    name: _Name = ""
    stages: Annotated[list[_Bond], AfterValidator(_rising)] = Field(default=[])


class _File(Table):
    keepsakes: dict[_Id, _Keepsake] = Field(default={})
    wear: dict[_Id, _Gift] = Field(default={})
    furnishings: dict[_Id, _Gift] = Field(default={})
    plant: _Plant | None = None
    firsts: dict[Annotated[str, one_of(FIRSTS)], Annotated[str, _words(32)]] = Field(default={})


def read_things(
    sources: Sequence[Source], typesetter: Typesetter, findings: Findings
) -> list[Thing]:
    """The things of a species and of the base, given in that order.

    An id that both have keeps whatever the species leaves out. Names in another language than the
    species' are dropped.
    """
    things = {first: Thing(first, "first") for first in FIRSTS}
    for source in reversed(sources):
        path = source.folder / THINGS
        if path.exists():
            with findings.catching():
                for key, thing_id, given in _entries(load(path, _File), things):
                    if "name" not in given and thing_id not in things:
                        findings.error(path, key, "This is a new thing, so give it a `name`.")
                    if source.language == sources[0].language:
                        typesetter.require(path, key, given.get("name", ""))
                    else:
                        given["name"] = ""
                    known = things.get(thing_id, Thing(thing_id, given["kind"]))
                    thing = replace(known, **given)
                    if fault := _fault(thing, known, things):
                        findings.error(path, key, fault)
                    things[thing_id] = thing
                _check_count(path, things, findings)
    return list(things.values())


def things_table(things: Sequence[Thing]) -> content.Table:
    """A thing's number on the board is its position here."""
    return content.Table(THING, [_record(thing) for thing in things])


def _record(thing: Thing) -> tuple[int | bytes, ...]:
    season = SEASONS.index(thing.season) + 1 if thing.season else 0
    comes_with = first_key(thing.first) if thing.first else 0
    name = thing.name.encode()
    earning = (thing.key, KINDS.index(thing.kind), season, comes_with, thing.bond)
    return *earning, thing.id.encode() + name, len(thing.id), len(name)


def _entries(file: _File, things: dict[str, Thing]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """For each thing of a file: where it is written, its id, and the fields that it sets."""
    tables = (("keepsakes", "keepsake"), ("wear", "wear"), ("furnishings", "furnishing"))
    for table, kind in tables:
        for thing_id, entry in getattr(file, table).items():
            given = entry.model_dump(exclude_unset=True)
            yield f"{table}.{thing_id}", thing_id, given | {"kind": kind}
    if file.plant:
        inherited = [thing for thing in things.values() if thing.kind == "plant"]
        for thing in inherited:
            del things[thing.id]
        name = file.plant.name or (inherited[0].name if inherited else None)
        for stage, bond in enumerate(file.plant.stages or [one.bond for one in inherited], 1):
            given = {"kind": "plant", "bond": bond} | ({} if name is None else {"name": name})
            yield "plant", f"plant_{stage}", given
    for first, name in file.firsts.items():
        yield f"firsts.{first}", first, {"kind": "first", "name": name}


def _fault(thing: Thing, known: Thing, things: dict[str, Thing]) -> str:
    if thing.kind != known.kind:
        return f"This id is taken, by a thing of the kind '{known.kind}'. Choose another."
    if thing.season and thing.first:
        return "A keepsake comes with a first or in a season. Remove one of the two."
    for other in things.values():
        if other.key == thing.key and other.id != thing.id:
            return f"A save could not tell this id from '{other.id}'. Change a letter of it."
    return ""


def _check_count(path: Path, things: dict[str, Thing], findings: Findings) -> None:
    if len(things) > MAX_THINGS:
        fault = f"With those that it inherits there are {len(things)} things, firsts included"
        findings.error(path, "", f"{fault}. The limit is {MAX_THINGS}.")
