"""What `sim --pack` adds to the page, for the pack's author."""

from collections.abc import Callable

from deskpet.page.controls import Controls
from deskpet.page.feed import Feed
from deskpet.sim.reload import Reloader
from deskpet.sim.simulator import Simulator


class Studio:
    def __init__(self, simulator: Simulator, pack: str, feed: Feed) -> None:
        # Each with the seconds between its turns.
        self.chores: dict[Callable[[], str | None], float] = {
            Reloader(simulator, pack, feed).step: 0.25
        }
        self.controls: Controls = {}
