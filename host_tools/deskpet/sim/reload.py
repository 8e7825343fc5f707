"""Flashes a pack into the simulator again whenever its author saves."""

from contextlib import suppress
from pathlib import Path

from deskpet import DeskpetError
from deskpet.link import Requester
from deskpet.link.flash import flash_pack
from deskpet.packs.locate import pack_bytes, source_folder
from deskpet.page.feed import Feed
from deskpet.parsing.problems import Problem

Stamps = dict[Path, tuple[int, int]]


class Reloader:
    """Flashes `pack` at once, or raises. Later faults are reported, and the last pack plays on."""

    def __init__(self, pet: Requester, pack: str, feed: Feed) -> None:
        self._pet = pet
        self._feed = feed
        self._source = source_folder(pack)
        self._loaded = self._seen = self._stamps()
        flash_pack(pet, pack_bytes(pack))

    def step(self) -> str:
        """What there is to tell the author, if anything."""
        before, self._seen = self._seen, self._stamps()
        # An editor saves in several steps, so wait until the files have held still.
        if self._seen == self._loaded or self._seen != before:
            return ""
        self._loaded = self._seen
        warnings: list[Problem] = []
        try:
            flash_pack(self._pet, pack_bytes(self._source, warnings.extend))
        except (DeskpetError, OSError) as error:
            self._feed.publish(problems=str(error))
            return f"{error}\nThe last good pack plays on."
        self._feed.publish(problems="", warnings=[str(one) for one in warnings])
        return "\n".join([*(f"Warning: {one}" for one in warnings), f"Reloaded {self._source}."])

    def _stamps(self) -> Stamps:
        stamps = {}
        for pattern in ("[!.]*", "[!.]*/[!.]*"):  # not an editor's hidden files, nor .git
            for path in [self._source, *self._source.glob(pattern)]:
                with suppress(OSError):  # it went away in the middle of a save
                    if path.is_file():
                        status = path.stat()
                        stamps[path] = (status.st_mtime_ns, status.st_size)
        return stamps
