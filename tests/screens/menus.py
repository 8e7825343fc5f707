"""The screens of the menu and the games, for a pet that has lived a while."""

from deskpet_firmware.scenes.menu import ENTRIES
from support.menu import CHOOSE, LEAVE, NEXT, hold_tail, odd_one_out, open_scene, tap


def grow(pet, days=12):
    """Gives it a bond, keepsakes, hats and a diary."""
    life = pet.loop.pet.life
    life.bond.xp, life.bond.level = 1500, 4
    for _ in range(days):
        for _ in range(4):
            life.experience("feed", "", False)
            life.tick(25)
        life.tick(1440 - 100)
    life.experience("feed", "", False)
    life.moments.clear()
    pet.run(1000)


def menus(pet):
    grow(pet)
    hold_tail(pet)
    yield "menu", pet.screen
    for entry in ENTRIES:
        if entry not in ("quiet", "sound"):
            tap(pet, CHOOSE, then_ms=800)
            yield entry, pet.screen
            tap(pet, LEAVE)
        tap(pet, NEXT)
    tap(pet, LEAVE, then_ms=1000)

    open_scene(pet, "hiding")
    yield "rule", pet.screen
    tap(pet, NEXT, then_ms=500)
    yield "hiding", pet.screen
    pet.run(1200)
    yield "shuffling", pet.screen
    pet.run(2000)
    yield "your turn", pet.screen
    tap(pet, "head", "back", "belly", "tail", then_ms=500)
    yield "found", pet.screen
    hold_tail(pet)

    open_scene(pet, "pattern")
    tap(pet, NEXT, then_ms=600)
    yield "ringing", pet.screen
    while pet.loop.pet.presenter.scene.name == "pattern":
        last = pet.screen
        tap(pet, odd_one_out(last) or "head", then_ms=700)
    yield "game over", last
