"""What is wrong with a source file, where, and how to put it right."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from deskpet import DeskpetError

MAX_PROBLEMS_SHOWN = 40


@dataclass(frozen=True)
class Problem:
    """`key` is empty if the whole file is at fault. `message` gives the cause, then the cure."""

    file: Path
    key: str
    message: str

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.file), self.key, self.message) if part)


class SourceError(DeskpetError):
    """Every problem found in one pass, so that an author can fix them together."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MAX_PROBLEMS_SHOWN]]
        if len(self.problems) > MAX_PROBLEMS_SHOWN:
            lines.append(f"... and {len(self.problems) - MAX_PROBLEMS_SHOWN:,} more.")
        if len(self.problems) > 1:
            lines.insert(0, f"{len(self.problems):,} problems:")
        return "\n".join(lines)


@dataclass
class Findings:
    """Collects what the stages of a compile find. Errors stop it; warnings do not."""

    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def error(self, file: Path, key: str, message: str) -> None:
        self.errors.append(Problem(file, key, message))

    def warn(self, file: Path, key: str, message: str) -> None:
        self.warnings.append(Problem(file, key, message))

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            self.errors.extend(error.problems)

    def raise_errors(self) -> None:
        if self.errors:
            raise SourceError(self.errors)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest choice, or else all of them."""
    names = list(choices)
    nearest = get_close_matches(word.lower(), names, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Use one of: {', '.join(names)}."
