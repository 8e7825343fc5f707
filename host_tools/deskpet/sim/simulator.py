"""A simulated pet that lasts: kept in a folder, told the time, and saved when it stops."""

import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from deskpet import DeskpetError
from deskpet.link.pet import time_now
from deskpet.packs.locate import DEFAULT_PACK, pack_bytes
from deskpet.sim.served import ServedPet
from deskpet.sim.virtual import WAKE_MS, VirtualPet
from deskpet.storage.locks import Taken, locked
from deskpet_firmware.brain.life.clock import DAY


class Simulator(ServedPet):
    def hold(self, pads: Collection[str]) -> None:
        """Hold just these pads."""
        with self.lock:
            self.pet.inputs.held = set(pads)
            self.pet.run(WAKE_MS)  # so that the briefest click is felt

    def tell_time(self) -> None:
        self.request("time", **time_now())

    def catch_up(self) -> None:
        """Put right a clock that the laptop's sleep left behind, but not one that was run ahead."""
        if self.pet.loop.pet.life.clock.minute < time.time() // 60 - 1:
            self.tell_time()

    def fast_forward(self, minutes: int) -> None:
        """Let time pass with nobody there. One long tick would play out only its last days."""
        with self.lock:
            pet = self.pet.loop.pet
            for lived in range(0, minutes, DAY):
                pet.life.tick(min(DAY, minutes - lived))
            pet.reflect()
            pet.presenter.manners.notice()
            pet.presenter.apply_manners()


@contextmanager
def simulate(state: Path, port: int = 0) -> Iterator[Simulator]:
    state.mkdir(parents=True, exist_ok=True)
    lock = ExitStack()
    try:
        lock.enter_context(locked(state / "sim.lock", patience=0))
    except Taken as error:
        raise DeskpetError(
            f"The pet in {state} is already running. Stop that simulator, or give this one a pet "
            "of its own with --state."
        ) from error
    with lock, closing(VirtualPet(state / "flash", pack_bytes(DEFAULT_PACK))) as pet:
        simulator = Simulator(pet, port)
        try:
            with simulator:
                simulator.tell_time()
                yield simulator
        finally:
            with simulator.lock:
                pet.loop.pet.store.save()
