"""Edits JSON in place, so that its owner's layout and comments stay as they are."""

import json
import re
from typing import Any, NamedTuple

Steps = tuple[str | int, ...]  # the keys and indexes that lead to a value

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"?|(//[^\r\n]*|/\*.*?(?:\*/|\Z))', re.DOTALL)
_GAP = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Span(NamedTuple):
    start: int  # of the key, if there is one
    value: int
    end: int


class JsonText:
    """`remove` undoes `append` exactly, unless the container was empty before."""

    def __init__(self, text: str) -> None:
        self.text = text

    def value(self) -> Any:
        """Raises ValueError unless it is JSON. A byte-order mark and comments are allowed."""
        return json.loads(self._bare())

    def source(self, steps: Steps) -> str:
        span = _find(self._bare(), steps)
        return self.text[span.value : span.end]

    def replace(self, steps: Steps, source: str) -> None:
        span = _find(self._bare(), steps)
        self._splice(span.value, span.end, source)

    def append(self, steps: Steps, value: Any, key: str | None = None) -> None:
        """Add to the end of a list, or with a `key`, of an object."""
        bare = self._bare()
        container = _find(bare, steps)
        indented = re.search(r"^[ \t]+(?=\S)", bare, re.MULTILINE)
        indent = indented[0] if indented else "  "
        margin = ("\r\n" if "\r\n" in self.text else "\n") + indent * len(steps)
        item = json.dumps(value, indent=indent, ensure_ascii=False)
        item = "\n" + ("" if key is None else f"{json.dumps(key)}: ") + item
        item = item.replace("\n", margin + indent)
        close = container.end - 1
        after_comments = len(self.text[:close].rstrip())
        if after_comments == container.value + 1:  # nothing at all is in it
            self._splice(after_comments, close, item + margin)
            return
        self._splice(after_comments, after_comments, item)
        if items := _items(bare, container):
            self._splice(items[-1][1].end, items[-1][1].end, ",")

    def remove(self, steps: Steps) -> None:
        bare = self._bare()
        siblings = [span for _, span in _items(bare, _find(bare, steps[:-1]))]
        span = _find(bare, steps)
        cuts = [(len(self.text[: span.start].rstrip()), span.end)]
        if len(siblings) > 1:
            comma = bare.index(",", siblings[max(siblings.index(span) - 1, 0)].end)
            cuts.append((comma, comma + 1))
        # A comment that ends the line before must not swallow what follows.
        above, rest_of_line = bare[cuts[0][0] - 1], bare[span.end :].partition("\n")[0]
        if above == " " and rest_of_line.strip(" ,\r"):
            cuts[0] = span.start, span.end
        for start, end in sorted(cuts, reverse=True):
            self._splice(start, end, "")

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def _bare(self) -> str:
        """The text with spaces in place of all that JSON forbids, so that positions agree."""
        text = re.sub("^\ufeff", " ", self.text)
        return _STRING_OR_COMMENT.sub(lambda m: re.sub(".", " ", m[1]) if m[1] else m[0], text)


def _find(bare: str, steps: Steps) -> _Span:
    start = _skip(bare, 0)
    span = _Span(start, start, len(bare.rstrip()))
    for step in steps:
        span = dict(_items(bare, span))[step]  # of two equal keys the last counts, as in `loads`
    return span


def _items(bare: str, container: _Span) -> list[tuple[str | int, _Span]]:
    items: list[tuple[str | int, _Span]] = []
    at = container.value + 1
    while (start := _skip(bare, at)) < container.end - 1:
        step, value = len(items), start
        if bare[container.value] == "{":
            step, at = _DECODER.raw_decode(bare, start)
            value = _skip(bare, at)
        at = _DECODER.raw_decode(bare, value)[1]
        items.append((step, _Span(start, value, at)))
    return items


def _skip(bare: str, at: int) -> int:
    gap = _GAP.match(bare, at)
    return gap.end() if gap else at
