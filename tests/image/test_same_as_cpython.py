"""One event stream, on CPython and on the image."""

import pytest

from support.film import Camera, contains
from support.image import booted

pytestmark = pytest.mark.slow

EVENTS = [
    {"kind": "touch", "spot": "head"},
    {"kind": "commit", "situation": "feat.huge.morning.passed", "day": 7},
    {"kind": "message", "text": "good night"},
    {"kind": "feed"},
    {"kind": "message", "text": "καλημέρα"},
    {"kind": "commit", "situation": "fix.tiny.late_night.failed", "day": 7, "apart": True},
    {"kind": "touch", "spot": "tail"},
    {"kind": "cheer"},
    {"kind": "play"},
]
FILM_MS = 900
# The first film runs on, through the slide back and into blinking idle. After later events the pet
# has news to tell, at the turn of a second, and the twins' seconds do not turn together.
FIRST_FILM_MS = 10_000


def film_of(pet, milliseconds):
    screens = [pet.screen]
    for _ in range(milliseconds // 10):
        pet.run(10)
        screens.append(pet.screen)
    return screens


def test_traces_and_frames_are_identical(pet):
    board = booted()
    camera = Camera(board)
    pet.request("adopt", name="Pip", owner="Zoë", archetype="gruff")
    state = pet.request("backup")["state"]
    for twin in (pet, board):
        twin.request("restore", state=state)
        twin.run(1100)  # the room is furnished at the next second

    for number, event in enumerate(EVENTS):
        replies = [twin.request("event", id=f"e{number}", **event) for twin in (pet, board)]
        assert replies[0]["trace"] == replies[1]["trace"]
        length = FILM_MS if number else FIRST_FILM_MS
        expected = film_of(pet, length)
        board.run(length + 50)
        assert len(set(expected)) > 3
        assert contains(camera.cut()[0], expected), event

    # Enough commits to use the name slot and to fill the list of lines shown lately.
    event = {"kind": "commit", "situation": "chore.medium.evening.none", "day": 8, "apart": True}
    for number in range(40):
        replies = [t.request("event", id=f"c{number}", silent=True, **event) for t in (pet, board)]
        assert replies[0]["trace"] == replies[1]["trace"]
    assert pet.request("backup")["state"] == board.request("backup")["state"]
