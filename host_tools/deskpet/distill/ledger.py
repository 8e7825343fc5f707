"""What a run has asked so far: its lanes, their answers, and record.json, which pins both."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field, ValidationError

from deskpet import DeskpetError
from deskpet.distill.lanes import Answer, Lane
from deskpet.distill.run import Run, digest
from deskpet.distill.screening import Screen
from deskpet.parsing.toml_file import Versioned
from deskpet.storage.files import read_text, write_atomically

T = TypeVar("T")


class Record(Versioned):
    format: int = Versioned.NEWEST
    packets: dict[str, str] = Field(default={})
    settled: dict[str, dict[str, str]] = Field(default={})


class Ledger:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.screen = Screen(run)
        self.lanes: dict[str, Lane[Any]] = {}
        self.answers: dict[str, Answer[Any]] = {}
        self._path = run.folder / "record.json"
        self._recorded = _read_record(self._path) if self._path.exists() else Record()
        self._settled = dict(self._recorded.settled)

    def ask(self, lane: Lane[T]) -> dict[str, list[T]] | None:
        """Each item's replies, or None while an item lacks one."""
        answer = lane.read(self.run.answer_text(lane.name))
        self.lanes[lane.name], self.answers[lane.name] = lane, answer
        return None if answer.missing else {item: answer.replies[item] for item in lane.items}

    def ask_once(self, lane: Lane[T]) -> dict[str, T] | None:
        replies = self.ask(lane)
        return None if replies is None else {item: each[0] for item, each in replies.items()}

    def settle(self, name: str, basis: str, work: Callable[[], dict[str, str]]) -> dict[str, str]:
        """Does `work` once for each `basis`, and from then on reads its result from the record.

        For what shapes a packet but comes from outside the run (the denylist, the font, the
        firmware's draw), so that changing those does not orphan the answers.
        """
        key = f"{name} {digest(basis)[:12]}"
        if key not in self._settled:
            self._settled[key] = work()
        return self._settled[key]

    def waiting(self) -> list[str]:
        return [name for name, answer in self.answers.items() if answer.missing]

    def unrecorded(self) -> list[str]:
        """Lanes whose packet is not the one in the record."""
        recorded = self._recorded.packets
        return [n for n, lane in self.lanes.items() if recorded.get(n) != digest(lane.packet())]

    def refuse_orphans(self) -> None:
        for name in self.unrecorded():
            if name in self._recorded.packets and self.run.answer_text(name).strip():
                raise DeskpetError(
                    f"The packet of lane {name} has changed since it was answered. Undo the change "
                    "to run.toml, the prompts, the canaries or an earlier answer, or move "
                    f"{self.run.answer_path(name)} away and have the lane answered again."
                )

    def issue(self) -> None:
        """Writes the packets that wait for an answer, and the record."""
        self.refuse_orphans()
        for name in self.waiting():
            self.run.answer_path(name).parent.mkdir(exist_ok=True)
            self.run.packet_path(name).parent.mkdir(exist_ok=True)
            write_atomically(self.run.packet_path(name), self.lanes[name].packet().encode())
        hashes = {name: digest(lane.packet()) for name, lane in self.lanes.items()}
        self._recorded = Record(packets=self._recorded.packets | hashes, settled=self._settled)
        write_atomically(self._path, (self._recorded.model_dump_json(indent=1) + "\n").encode())


def _read_record(path: Path) -> Record:
    try:
        return Record.model_validate_json(read_text(path))
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        cure = "" if "Upgrade" in cause else ". Restore it from version control."
        raise DeskpetError(f"{path}: {cause}{cure}") from error
