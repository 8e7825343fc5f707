"""What an agent's hook starts. Of all its payload, only a state, an id and a name go further."""

import sys
import time
from contextlib import suppress
from pathlib import PurePath
from typing import BinaryIO

from deskpet import DeskpetError
from deskpet.agents import follower, processes
from deskpet.agents.catalogue import AGENTS
from deskpet.agents.conversation import Conversation
from deskpet.agents.notes import ECHO_SECONDS, Note
from deskpet.agents.payload import Payload
from deskpet.agents.transcript import Transcript
from deskpet.signals import courier, launcher
from deskpet.signals.message import Signal, Stamp
from deskpet.signals.source import is_alive


def hear(
    name: str, stream: BinaryIO, stamp: Stamp, process: int | None, port: str | None = None
) -> Signal | None:
    """`process` is the one that ran the hook. Returns the signal to send, if there is a new one."""
    agent, payload = AGENTS[name], Payload(name, stream)
    if not (note := payload.note(stamp)):
        return None
    source = process = process if process and is_alive(process) else None
    if process and agent.has_server:
        source = processes.client_of(process, payload.folder)
    notes = [note]
    if note.meaning == "finished":  # or so it says
        lately = Transcript(payload.transcript(), agent.marks, stamp[0] - ECHO_SECONDS * 10**9)
        notes += [
            Note(*news, from_transcript=True) for news in lately.news() if news[1] == "failed"
        ]
    conversation = Conversation(name, payload.signal_id)
    signal = conversation.add(notes, PurePath(payload.folder).name, source)
    if agent.marks and note.meaning in ("started", "asked", "reminded"):
        clues = payload.transcript(), payload.command
        follower.start(follower.Trail(name, payload.signal_id, note, *clues, process, port))
    return signal


def hear_at_once(name: str, port: str | None = None) -> None:
    """For an agent that waits, and acts on whatever its hook prints and returns."""
    with suppress(DeskpetError, OSError):
        if signal := hear(name, sys.stdin.buffer, (time.time_ns(), 0), processes.caller(), port):
            courier.send_without_waiting(signal, port)


def hear_from_launcher(now: str, order: str, name: str, process: str = "") -> None:
    pid = int(process) if process.isdigit() else None
    if signal := hear(name, sys.stdin.buffer, launcher.stamp_of(now, order), pid):
        courier.send(signal)


if __name__ == "__main__":
    if len(sys.argv) == 2:
        hear_at_once(sys.argv[1])
    else:
        hear_from_launcher(*sys.argv[1:])
