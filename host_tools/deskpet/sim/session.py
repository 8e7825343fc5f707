"""One run of `deskpet sim`: the simulator, its page, and the chores that go on beside it."""

from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from threading import Event

from deskpet.git.repository import Commit
from deskpet.page.controls import Body, controls
from deskpet.page.feed import Feed
from deskpet.page.mirror import Mirror
from deskpet.page.server import serve
from deskpet.sim.demo import Demo
from deskpet.sim.simulator import Simulator
from deskpet.sim.studio import Studio
from deskpet_firmware.brain import fields
from deskpet_firmware.brain.life.clock import DAY
from deskpet_firmware.pack.layout import FRAME_MS

Chore = Callable[[], str | None]  # returns what it has to tell

_MOST_MINUTES_FORWARD = 366 * DAY


class Session:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._feed = Feed()
        self._mirror = Mirror(self._feed, simulator)
        self._stopping = Event()
        self._chores: dict[Chore, float] = {simulator.catch_up: 1}  # with the seconds between
        self._controls = controls(lambda: nullcontext(simulator), simulator.hold, self._mirror)
        self._controls["wear"] = partial(self._undisturbed, self._controls["wear"])
        self._controls["menu"] = lambda _: simulator.toggle_menu()
        self._controls["forward"] = self._forward
        self._controls["now"] = lambda _: simulator.tell_time()

    def follow_pack(self, pack: str) -> None:
        studio = Studio(self._simulator, pack, self._feed)
        self._chores.update(studio.chores)
        self._controls.update(studio.controls)

    def show_commits(self, commits: list[Commit], *, page: bool) -> None:
        demo = Demo(self._simulator, commits, self._feed, page=page, mirror=self._mirror)
        self._chores[demo.step] = 0.5
        self._controls["replay"] = lambda _: demo.restart()

    def page(self, port: int | None) -> AbstractContextManager[str]:
        self._chores[self._reflect] = FRAME_MS / 2000  # twice a frame, to miss none
        return serve(self._feed, self._controls, self._mirror.expire, port)

    def run(self, tell: Callable[[str], None]) -> None:
        """Until `stop` or an interrupt. Each chore has a thread, so a compile stalls no frames."""

        def repeat(chore: Chore, seconds: float) -> None:
            while not self._stopping.wait(seconds):
                if news := chore():
                    tell(news)

        with ThreadPoolExecutor(len(self._chores)) as threads:
            try:
                chores = [threads.submit(repeat, *chore) for chore in self._chores.items()]
                # With a time-out, because Windows cannot interrupt an endless wait.
                while not (ended := wait(chores, 0.5, FIRST_EXCEPTION).done):
                    pass
                ended.pop().result()
            finally:
                self.stop()

    def stop(self) -> None:
        self._stopping.set()

    def _reflect(self) -> None:
        if not self._feed.viewers:
            return
        unlogged = {"panel": self._simulator.panel(), "ahead": self._simulator.minutes_ahead}
        if not unlogged.items() <= self._feed.parts.items():
            self._mirror.expire_album()
        self._mirror.refresh(self._simulator)
        self._feed.publish(**unlogged)

    def _undisturbed(self, control: Callable[[Body], object], body: Body) -> object:
        """No host's commit may come between the requests of this control."""
        with self._simulator.lock:
            return control(body)

    def _forward(self, body: Body) -> None:
        self._simulator.fast_forward(fields.integer(body, "minutes", 1, _MOST_MINUTES_FORWARD))
