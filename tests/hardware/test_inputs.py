import pytest

from deskpet.emulator.parts import mpr121 as model
from deskpet_firmware.hardware.inputs import Inputs, bit_of
from deskpet_firmware.hardware.mpr121 import Mpr121
from deskpet_firmware.hardware.switches import Switches
from support.buses import I2c, Pin

HEAD, TAIL, FEED = bit_of("head"), bit_of("tail"), bit_of("feed")


class Rig:
    """Two MPR121 pads and a button."""

    def __init__(self, button_level=1):
        self.chip = model.Mpr121()
        self.bus = I2c({0x5A: self.chip})
        self.button = Pin(button_level)
        pads = Mpr121(self.bus.driver(), 0x5A, {"head": 11, "tail": 0}, 12, lambda ms: None)
        self.inputs = Inputs([pads, Switches({"feed": self.button}, 0)])
        self.wait(2)

    def wait(self, seconds):
        for _ in range(seconds // 2):
            self.inputs.probe()
            self.inputs.read()


@pytest.fixture
def rig():
    return Rig()


def test_sensors_add_up(rig):
    assert rig.inputs.read() == 0
    rig.chip.touch(11)
    rig.button(0)
    assert rig.inputs.read() == HEAD | FEED


def test_the_chip_is_set_to_answer_within_one_poll(rig):
    assert rig.chip.response_ms < 10 < model.Mpr121().response_ms


def test_a_pad_lets_go_at_half_its_threshold(rig):
    held = []
    for signal in (12, 13, 7, 6):
        rig.chip.touch(0, signal)
        held.append(rig.inputs.read())
    assert held == [0, TAIL, TAIL, 0]


def test_readings(rig):
    rig.chip.touch(0, 30)
    assert rig.inputs.readings() == [
        {"input": "head", "held": False, "stuck": False, "signal": 0, "threshold": 12},
        {"input": "tail", "held": True, "stuck": False, "signal": 30, "threshold": 12},
        {"input": "feed", "held": False, "stuck": False},
    ]


def test_a_stuck_button_is_masked_until_it_lets_go(rig):
    rig.button(0)
    rig.wait(18)
    assert rig.inputs.read() == FEED
    rig.wait(600)
    rig.chip.touch(11)
    assert rig.inputs.read() == HEAD
    assert [r["input"] for r in rig.inputs.readings() if r["stuck"]] == ["feed"]
    rig.button(1)
    rig.inputs.read()
    rig.button(0)
    rig.wait(4)
    assert rig.inputs.read() == HEAD | FEED


def test_a_pad_works_again_after_a_lasting_shift_and_after_its_end(rig):
    rig.chip.touch(0, 60)
    rig.wait(18)
    assert rig.inputs.read() == TAIL
    rig.wait(8)
    held = []
    for signal in (60, 60 + model.FINGER, 60, 0, model.FINGER):
        rig.chip.touch(0, signal)
        held.append(rig.inputs.read())
    assert held == [0, TAIL, 0, 0, TAIL]


def test_a_bus_that_a_part_holds_is_freed(rig):
    rig.bus.clocks_owed = 5
    rig.inputs.read()
    rig.wait(2)
    rig.chip.touch(0)
    assert (rig.inputs.present, rig.inputs.read()) == (True, TAIL)


def test_steady_tapping_is_not_stuck(rig):
    for _ in range(30):
        rig.button(1)
        rig.inputs.read()
        rig.button(0)
        rig.wait(2)
        assert rig.inputs.read() == FEED


def test_an_input_held_from_power_on_does_not_count():
    assert Rig(button_level=0).inputs.read() == 0


def test_a_missing_chip_leaves_the_button_working_and_is_picked_up_again(rig):
    rig.button(0)
    rig.bus.devices.clear()
    rig.chip.power_on()
    rig.wait(2)
    assert (rig.inputs.present, rig.inputs.read()) == (False, FEED)
    assert rig.inputs.readings()[0]["signal"] == 0
    rig.bus.devices[0x5A] = rig.chip
    rig.wait(2)
    rig.chip.touch(11)
    assert (rig.inputs.present, rig.inputs.read()) == (True, HEAD | FEED)


def test_a_chip_that_blinked_is_started_again(rig):
    rig.chip.power_on()
    rig.chip.touch(11)
    assert rig.inputs.read() == 0
    rig.chip.touch(11, 0)
    rig.wait(2)
    rig.chip.touch(11)
    assert rig.inputs.read() == HEAD


def test_the_model_ignores_settings_while_it_runs():
    chip = model.Mpr121()
    bus = I2c({0x5A: chip})
    bus.writeto_mem(0x5A, 0x5E, b"\x81")
    bus.writeto_mem(0x5A, 0x41, b"\x0c\x06")
    chip.touch(0)
    status = bytearray(2)
    bus.readfrom_mem_into(0x5A, 0, status)
    assert status == bytes(2)
