"""A compiled pack as text, read through the firmware's reader, so that a diff shows a change."""

import hashlib
import struct
from collections.abc import Iterable, Iterator
from typing import Any

from deskpet.packs.compiler import CLIP_NAMES
from deskpet.packs.phrasebook import LIST_KEYS
from deskpet.packs.replay import Event, Player
from deskpet_firmware.brain.situation import ROW_COUNT, situation_of
from deskpet_firmware.brain.vocabulary import ACTIONS, INTENTS, REACTIONS, SPOTS, TABLES
from deskpet_firmware.pack import layout
from deskpet_firmware.pack.reader import Pack
from deskpet_firmware.pack.wrap import SPACE_BREAK, WORD_BREAK

_SELECTIONS = 180
_MESSAGES = ("Good morning!", "I love you", "good night", "are you ok?", "not a good night")


def dump(pack: Pack) -> str:
    sections = {
        "about": [f"{pack.name} {pack.language} {pack.friend} pitch {pack.line_pitch}"],
        "lists": _lists(pack),
        "phrases": (f"{INTENTS[intent]} {key}" for key, intent in _keys(pack, layout.PHRASES)),
        "barred names": [" ".join(key for key, _ in _keys(pack, layout.BARRED_NAMES))],
        "rows": _rows(pack),
        "pools": _pools(pack),
        "clips": _clips(pack),
        "glyphs": _glyphs(pack),
        "selections": _selections(pack),
    }
    return "\n".join(
        f"# {title}\n" + "".join(f"{line}\n" for line in lines) for title, lines in sections.items()
    )


def records(pack: Pack, table: int, form: str) -> Iterator[tuple[Any, ...]]:
    record = bytearray(struct.calcsize(form))
    for index in range(pack.counts[table]):
        pack.record(table, index, record)
        yield struct.unpack(form, record)


def pools(pack: Pack) -> list[tuple[int, ...]]:
    """The line numbers in each pool."""
    return [
        struct.unpack(f"<{count}H", _read(pack, offset, 2 * count))
        for offset, count in records(pack, layout.POOLS, layout.POOL)
    ]


def _read(pack: Pack, offset: int, size: int) -> bytes:
    data = bytearray(size)
    pack.read(offset, data, size)
    return bytes(data)


def _digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:12]


def _line(pack: Pack, number: int) -> str:
    return pack.line(number)[0].replace(SPACE_BREAK, " / ").replace(WORD_BREAK, "/")


def _lists(pack: Pack) -> Iterator[str]:
    lists = records(pack, layout.LISTS, layout.LIST)
    for key, (first, count, table, slot) in zip(LIST_KEYS, lists, strict=True):
        if LIST_KEYS[slot] != key:
            yield f"{key} {TABLES[table]}, as {LIST_KEYS[slot]}"
        else:
            yield f"{key} {TABLES[table]}"
            yield from (f"  {_line(pack, number)}" for number in range(first, first + count))


def _keys(pack: Pack, table: int) -> Iterator[tuple[str, int]]:
    for offset, size, value in records(pack, table, layout.KEY):
        yield _read(pack, offset, size).decode(), value


def _rows(pack: Pack) -> Iterator[str]:
    for number, row in enumerate(records(pack, layout.ROWS, layout.ROW)):
        ranks = (f"{REACTIONS[row[at]]} {row[at + 1]} @{row[at + 2]}" for at in (0, 3, 6))
        yield f"{situation_of(number)} {', '.join(ranks)}"


def _pools(pack: Pack) -> Iterator[str]:
    members = pools(pack)
    for number, lines in enumerate(members):
        yield " ".join([f"@{number}", *map(str, lines)])
    for line in sorted(set().union(*members)):
        yield f"{line} {_line(pack, line)}"


def _clips(pack: Pack) -> Iterator[str]:
    clips = records(pack, layout.CLIPS, layout.CLIP)
    for name, (offset, count) in zip(CLIP_NAMES, clips, strict=True):
        steps = list(struct.iter_unpack(layout.STEP, _read(pack, offset, count * layout.STEP_SIZE)))
        digest = _digest((_read(pack, picture, size), cues) for picture, size, *cues in steps)
        yield f"{name} {count} steps, {sum(step[2] for step in steps)} frames, {digest}"


def _glyphs(pack: Pack) -> Iterator[str]:
    glyphs = {
        chr(code): _read(pack, offset, 2 * advance)
        for code, offset, advance in records(pack, layout.GLYPHS, layout.GLYPH)
    }
    yield "".join(glyphs)
    yield _digest(glyphs.items())


def _selections(pack: Pack) -> Iterator[str]:
    player = Player(pack)
    for seq in range(_SELECTIONS):
        trace = player.play(_event(seq))
        if trace["kind"] == "commit":
            choice = f"{trace['situation']} {trace['reaction']}"
        else:
            subject = trace.get("spot") or trace.get("intent") or "-"
            mood = f"{trace['arousal']}/{trace['valence']}"
            choice = f"{subject} {mood} {trace['table']} {trace['index']} of {trace['count']}"
        yield f"{seq} {trace['kind']} {choice}: {trace['line']}".rstrip()


def _event(seq: int) -> Event:
    """A fixed walk over every kind. The strides share no factor with what they step through."""
    kinds = (*ACTIONS, "touch", "commit", "commit")
    return {
        "seq": seq,
        "kind": kinds[seq % len(kinds)],
        "spot": SPOTS[seq % len(SPOTS)],
        "arousal": seq * 37 % 101,
        "valence": seq * 59 % 101,
        "text": _MESSAGES[seq // 2 % len(_MESSAGES)],
        "situation": situation_of(seq * 53 % ROW_COUNT),
        "name": "Sam",
    }
