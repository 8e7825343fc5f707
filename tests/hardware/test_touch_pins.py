import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskpet_firmware.hardware.inputs import Inputs, bit_of
from deskpet_firmware.hardware.touch_pins import TouchPins

HEAD, BACK = bit_of("head"), bit_of("back")
RESTING = 30_000


class Pad:
    reading = RESTING

    def read(self):
        if isinstance(self.reading, Exception):
            raise self.reading
        return self.reading


class Rig:
    def __init__(self):
        self.head, self.back = Pad(), Pad()
        self.pins = Inputs([TouchPins({"head": self.head, "back": self.back}, 5)])
        self.pins.probe()
        self.pins.read()

    def play(self, readings):
        """One reading of the head every 10 ms; the set of all that was reported."""
        seen = set()
        for tick, self.head.reading in enumerate(readings, 1):
            seen.add(self.pins.read())
            if tick % 200 == 0:
                self.pins.probe()
        return seen


@pytest.mark.parametrize("end", [RESTING // 2, RESTING * 2])
def test_drift_is_no_touch_and_a_touch_after_it_is(end):
    rig = Rig()
    assert rig.play(range(RESTING, end, 2 if end > RESTING else -2)) == {0}
    assert rig.play([end * 110 // 100] * 300) == {HEAD}
    assert rig.play([end]) == {0}


def test_a_stuck_reading_becomes_the_new_normal_and_recovers_when_it_ends():
    rig = Rig()
    rig.play([RESTING * 2] * 3400)
    assert rig.play([RESTING * 2]) == {0}
    assert rig.play([RESTING * 3]) == {HEAD}
    assert rig.play([RESTING] * 50) == {0}
    assert rig.play([RESTING * 110 // 100]) == {HEAD}


@pytest.mark.parametrize("fault", [ValueError(), OSError(), RuntimeError(), 0, 0x3FFFFF])
def test_a_failing_pad_leaves_the_others_working_and_returns(fault):
    rig = Rig()
    rig.back.reading = RESTING * 2
    assert rig.play([fault] * 200) == {BACK}
    assert not rig.pins.present
    assert rig.play([RESTING * 3] * 200) == {BACK}  # back, with another resting value
    assert rig.pins.present
    assert rig.play([RESTING * 4]) == {HEAD | BACK}


@given(st.lists(st.integers(-1, 1 << 32), max_size=30))
def test_no_readings_leave_a_pad_deaf(readings):
    rig = Rig()
    rig.play(readings)
    for _ in range(17):
        rig.play([RESTING] * 10)
        rig.pins.probe()
    assert rig.play([RESTING]) == {0}
    assert rig.play([RESTING * 2]) == {HEAD}
