"""Sleeping between frames saves power, and changes nothing that is seen."""

import json
from contextlib import closing

import pytest

from deskpet.link.events import send_event
from deskpet.packs.locate import pack_bytes
from deskpet.sim.parts import System
from deskpet.sim.virtual import WAKE_MS, VirtualPet
from deskpet_firmware.brain.signals import STATES
from deskpet_firmware.link import frames


@pytest.fixture(autouse=True)
def sleep_takes_time(monkeypatch):
    def sleep(system):
        system.now_ms += WAKE_MS

    monkeypatch.setattr(System, "sleep", sleep)


def film(folder, request, at_frame, dozes):
    """Each screen that is sent, when a request arrives between two rows of one of them."""
    shown = []

    def show(screen, between_rows):
        if len(shown) == at_frame:
            pet.serial.to_pet += frames.encode(json.dumps(request))
            between_rows()
        shown.append(bytes(screen))

    with closing(VirtualPet(folder, pack_bytes("duck"), seed=1)) as pet:
        send_event(pet, "greet")
        pet.run(20_000)
        pet.loop.pet.life.moments.clear()
        pet.run(8000)
        pet.display.show = show
        while pet.system.now_ms < 38_000:
            pet.loop.step()
            pet.loop.doze() if dozes else pet.system.sleep()
        assert pet.serial.from_pet and not pet.system.errors
    return shown


@pytest.mark.parametrize("at_frame", range(3))
@pytest.mark.parametrize("state", STATES)
def test_a_signal_in_mid_frame_is_acted_out_as_by_a_pet_that_never_sleeps(
    tmp_path, state, at_frame
):
    request = {"op": "signal", "id": "job", "state": state}
    awake = film(tmp_path / "awake", request, at_frame, dozes=False)
    dozing = film(tmp_path / "dozing", request, at_frame, dozes=True)
    assert len(awake) > at_frame + 5
    assert dozing[: len(awake) - 1] == awake[:-1]
