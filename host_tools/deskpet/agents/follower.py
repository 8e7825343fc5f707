"""A process that stays with one turn or one question, to see what no hook reports.

Agents have no hook for an approval, and some have none for a refusal, an interruption or an error.
The command and the transcript's path come on standard input, so that neither is stored.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from deskpet import DeskpetError
from deskpet.agents import processes
from deskpet.agents.catalogue import AGENTS
from deskpet.agents.conversation import Conversation
from deskpet.agents.notes import ECHO_SECONDS, Note, Standing
from deskpet.agents.transcript import Transcript
from deskpet.processes import background
from deskpet.signals import courier
from deskpet.signals.message import age
from deskpet.signals.source import is_alive
from deskpet.storage.places import home
from deskpet_firmware.brain.policy import SIGNAL_TTL_SECONDS

_POLL_SECONDS = 0.5


class Trail(NamedTuple):
    agent: str
    signal_id: str
    note: Note  # that began the turn or the question
    transcript: str
    command: str  # that the question is about
    process: int | None  # the agent's
    port: str | None


def start(trail: Trail) -> None:
    background.start(__name__, data=json.dumps(trail).encode())


def follow(trail: Trail) -> Iterator[None]:
    """Takes one look for each step, and ends with the turn, the question or the agent."""
    conversation, note = Conversation(trail.agent, trail.signal_id), trail.note
    transcript = Transcript(trail.transcript, AGENTS[trail.agent].marks, note.stamp[0])
    while _lasts(note, conversation.standing()) and _may_live(trail):
        notes = [
            Note(stamp, meaning, note.who, note.call, from_transcript=True)
            for stamp, meaning in transcript.news()
            if meaning != "went_on" or note.meaning != "started"  # that is for a question to see
        ]
        if _is_approved(trail):
            notes.append(Note((time.time_ns(), 0), "went_on", note.who, note.call))
        if notes and (signal := conversation.add(notes)):
            with suppress(DeskpetError):  # it is kept until the pet is back
                courier.send(signal, trail.port)
        yield


def _lasts(note: Note, standing: Standing) -> bool:
    if note.meaning != "started":
        return note in standing.questions
    if standing.turn != note or standing.progress is None:
        return False
    return standing.state() in ("working", "waiting") or age(standing.progress.stamp) < ECHO_SECONDS


def _may_live(trail: Trail) -> bool:
    if trail.process:
        return is_alive(trail.process)
    return age(trail.note.stamp) < SIGNAL_TTL_SECONDS


def _is_approved(trail: Trail) -> bool:
    if not (trail.process and trail.command):
        return False
    return processes.has_begun(trail.process, trail.command, trail.note.stamp[0] / 10**9)


if __name__ == "__main__":
    os.environ["DESKPET_HOME"] = str(home())
    os.chdir(os.sep)  # or the agent's folder could not be deleted or ejected
    agent, signal_id, (stamp, *fields), *rest = json.load(sys.stdin.buffer)
    for _ in follow(Trail(agent, signal_id, Note(tuple(stamp), *fields), *rest)):
        time.sleep(_POLL_SECONDS)
