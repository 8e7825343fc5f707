"""Ten years of saves against the flash's rated erase cycles."""

import pytest

from deskpet_firmware.link.pack_requests import _KEPT_FREE
from support.stories import fullest_state, raise_pet

RATED_CYCLES = 100_000
SAVES_IN_TEN_YEARS = 3653 * 288  # one every five minutes, day and night


@pytest.mark.parametrize("crowded", [False, True])
def test_no_block_wears_out(micro_pet, scaled, crowded):
    raise_pet(micro_pet)
    micro_pet.request("restore", state=fullest_state(micro_pet))
    if crowded:
        micro_pet.call("fill_flash", _KEPT_FREE)
    saves, before = scaled(2000, 20_000), micro_pet.call("erases")
    for _ in range(saves // 1000):
        micro_pet.call("save_often", 1000)
    erases = [new - old for old, new in zip(before, micro_pet.call("erases"), strict=True)]
    worst = max(erases) * SAVES_IN_TEN_YEARS // saves
    print(f"{saves} saves, {sum(erases)} erases, {max(erases)} of one block: {worst} in ten years")
    assert worst < RATED_CYCLES


def count_saves(pet, monkeypatch):
    """For each save, whether anything had happened that called for it."""
    store, saves = pet.loop.pet.store, []

    def save(write=store.save):
        saves.append(store.unsaved or store.state.life.unsaved)
        write()

    monkeypatch.setattr(store, "save", save)
    return saves


@pytest.mark.slow
@pytest.mark.parametrize(("changing", "least", "most"), [(False, 2, 12), (True, 12, 24)])
def test_saves_in_two_hours(pet, monkeypatch, changing, least, most):
    raise_pet(pet)
    saves = count_saves(pet, monkeypatch)
    for _ in range(2 * 3600 + 30):
        pet.loop.pet.store.unsaved |= changing
        for _ in range(4):
            pet.system.now_ms += 250
            pet.loop.step()
            pet.loop.step()
    assert least <= len(saves) <= most
    assert saves.count(False) <= 2
