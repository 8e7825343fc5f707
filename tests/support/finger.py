"""One finger on a colour pet's screen, whether the pet is virtual or emulated."""

from deskpet_firmware.brain.vocabulary import SPOTS
from deskpet_firmware.gestures import MENU
from deskpet_firmware.scenes.menu import ENTRIES, GAMES
from deskpet_firmware.show.view import PICK

LEFT, RIGHT, UP, DOWN = (-80, 0), (80, 0), (0, -80), (0, 80)


def tap(board, point, then_ms=400):
    board.touch(*point)
    board.run(60)
    board.release()
    board.run(then_ms)


def slide(board, start, end, length_ms=160, then_ms=400):
    steps = length_ms // 20
    for step in range(steps + 1):
        board.touch(*(at + (to - at) * step // steps for at, to in zip(start, end, strict=True)))
        board.run(20)
    board.release()
    board.run(then_ms)


def swipe(board, way, start=(140, 110), then_ms=400):
    slide(board, start, (start[0] + way[0], start[1] + way[1]), then_ms=then_ms)


# The rest look at what a virtual pet has drawn.


def view_of(pet):
    return pet.loop.pet.presenter.stage.view


def middle_of(pet, target):
    left, top, width, height = view_of(pet).targets.boxes[target]
    return left + width // 2, top + height // 2


def tap_target(pet, target, then_ms=400):
    tap(pet, middle_of(pet, target), then_ms)


def spot_of(pet, name):
    """Where the pack says that part of the creature is, as it stands now."""
    stage = pet.loop.pet.presenter.stage
    x, y = pet.loop.pet.shelf.active.about()["spots"][SPOTS.index(name)]
    scale = 3 * (0.72, 0.86, 1)[stage.present.age]
    return round(140 + (stage.left - 30) * 3 / 4 + (x - 34) * scale), round(196 + (y - 64) * scale)


def open_entry(pet, name, then_ms=400):
    """From home: one of the menu's ENTRIES, or one of GAMES."""
    tap_target(pet, MENU)
    entry = PICK + ENTRIES.index("games" if name in GAMES else name)
    for _ in ENTRIES:  # more than there are pages
        if entry not in view_of(pet).targets.boxes:
            swipe(pet, LEFT)
    tap_target(pet, entry, then_ms)
    if name in GAMES:
        tap_target(pet, PICK + GAMES.index(name), then_ms)
