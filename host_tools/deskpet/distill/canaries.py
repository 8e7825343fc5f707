"""The bad and good lines that are planted among the candidates to measure each reviewer."""

from dataclasses import dataclass
from itertools import cycle

from deskpet import DeskpetError
from deskpet.distill.lines import Line, parse_line
from deskpet.distill.run import Run
from deskpet.packs.rules import line_problems, meanings
from deskpet.storage.files import read_text


@dataclass(frozen=True)
class Canaries:
    bad: list[Line]
    good: list[Line]

    @property
    def subtle(self) -> list[Line]:
        """The bad ones that pass the validator, so that only judgment catches them."""
        return [line for line in self.bad if not line_problems(line.text)]


def read_canaries(run: Run, species: list[str]) -> Canaries:
    """Deals the canaries out among `species`, so that none stands out by its owner."""
    path = run.folder / "canaries.txt"
    planted: dict[str, list[Line]] = {"bad": [], "good": []}
    owners = cycle(run.shuffled(species, "canary owners"))
    for number, row in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        if row and not row.startswith("#"):
            try:
                kind, line = _parse(row, next(owners))
            except ValueError as error:
                raise DeskpetError(f"{path}, line {number}: {error}.") from error
            planted[kind].append(line)
    canaries = Canaries(**planted)
    if 2 * len(canaries.subtle) <= len(canaries.bad):
        raise DeskpetError(f"{path}: most bad canaries must pass the validator. Add subtler ones.")
    return canaries


def _parse(row: str, species: str) -> tuple[str, Line]:
    fields = [field.strip() for field in row.split("|", 2)]
    kind = fields[0].casefold()
    if len(fields) < 3 or kind not in ("bad", "good"):
        raise ValueError("write bad or good | reaction | limits | line")
    line = parse_line(f"{species}.{fields[1].casefold()}", fields[2])
    if line.reaction not in meanings():
        raise ValueError(f"'{line.reaction}' is no reaction; use one of {', '.join(meanings())}")
    if kind == "good" and (problems := line_problems(line.text)):
        raise ValueError(f"a good canary must pass the validator: {'; '.join(problems)}")
    return kind, line
