"""A simulated pet that lasts: kept in a folder, told the time, and saved when it stops."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from deskpet import DeskpetError
from deskpet.care.backups import read_backup
from deskpet.link.pet import is_plausible, time_now, zone_is_the_owners
from deskpet.packs.locate import DEFAULT_PACK, pack_bytes
from deskpet.sim.handling import force_of
from deskpet.sim.refit import refit
from deskpet.sim.served import ServedPet
from deskpet.sim.virtual import VirtualPet
from deskpet.storage.locks import Taken, is_locked, locked
from deskpet_firmware.brain.tally import Tally

_LOCK = "sim.lock"


class Simulator(ServedPet):
    def __init__(self, pet: VirtualPet, listen: int | None = None) -> None:
        super().__init__(pet, listen)
        self.posture = "upright"
        self._last_awake = 0  # a minute of the laptop's clock

    def handle(self, posture: str, movement: str) -> None:
        with self.lock:
            self.posture = posture
            self.pet.move(force_of(posture, movement))

    def forget_commits(self) -> None:
        with self.lock:
            self.pet.loop.pet.state.commits = Tally()

    def catch_up(self) -> None:
        """The laptop's sleep is to this pet what a pulled plug is to a board."""
        with self.lock:
            clock, now = self.pet.loop.pet.life.clock, time_now()
            if now["minute"] > self._last_awake + 1:
                clock.certain = False
            self._last_awake = now["minute"]
            if not clock.certain and is_plausible(now):
                self.request("time", **now, guessed=not zone_is_the_owners())

    def wake(self) -> None:
        presenter = self.pet.loop.pet.presenter
        presenter.manners.notice()
        presenter.apply_manners()

    def _exchange(self, lines: bytes) -> bytes:
        self.catch_up()  # or a host that woke first would seem to be correcting its clock
        return super()._exchange(lines)


def is_running(state: Path) -> bool:
    return state.is_dir() and is_locked(state / _LOCK)


@contextmanager
def simulate(state: Path, listen: int | None = None, *, colour: bool = True) -> Iterator[Simulator]:
    state.mkdir(0o700, parents=True, exist_ok=True)
    lock = ExitStack()
    try:
        lock.enter_context(locked(state / _LOCK, patience=0))
    except Taken as error:
        raise DeskpetError(
            f"The pet in {state} is already running. Stop that simulator, or give this one a pet "
            "of its own with --state."
        ) from error
    with lock:
        refit(state / "flash", state / "other-packs", colour)
        pet = VirtualPet(state / "flash", pack_bytes(DEFAULT_PACK, colour=colour))
        lock.enter_context(closing(pet))
        simulator = Simulator(pet, listen)
        try:
            # Left by a simulator of the last release that was killed while looking ahead.
            if (true_self := pet.folder / "before-preview.json").exists():
                simulator.request("restore", state=read_backup(true_self))
                true_self.unlink()
            simulator.catch_up()
            with simulator:
                yield simulator
        finally:
            with simulator.lock:
                pet.loop.pet.store.save()
