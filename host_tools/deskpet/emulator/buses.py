"""The wires from an emulated chip to the modelled parts, and the time that bytes take on them."""

from collections.abc import Callable, Mapping
from functools import partial

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.dma import RPDMAChannel
from rp2040py.peripherals.i2c import R_TX_EMPTY, I2CMode
from rp2040py.peripherals.spi import SPH, SPO

from deskpet.emulator.chip import Chip
from deskpet.emulator.parts.cst816 import SCAN_MS, Cst816
from deskpet.emulator.parts.device import I2cDevice, Misuse, NoAnswer, SpiDevice
from deskpet.image.schema import I2c, Spi

_I2C_BYTE_NS = 22_500  # nine clocks at 400 kHz
_SPI_DATA_REGISTERS = (0x4003C008, 0x40040008)
_SPI_FUNCTION, _I2C_FUNCTION, _PWM_FUNCTION = 1, 3, 4


def _routed(chip: Chip, function: int, *pins: int) -> bool:
    return all(chip.mcu.gpio[pin].function_select == function for pin in pins)


class I2cWires:
    def __init__(self, chip: Chip, bus: int, pins: I2c, devices: Mapping[int, I2cDevice]) -> None:
        """`devices` is read at each byte, so one can be unplugged in the middle of a transfer."""
        self._chip = chip
        self._pins = pins
        self._devices = devices
        self._address = 0
        self._port = chip.mcu.i2c[bus]
        self._port.on_connect = self._connect
        self._port.on_write_byte = self._write
        self._port.on_read_byte = self._read

    def _clock_a_byte(self) -> I2cDevice | None:
        self._chip.bus_ns += _I2C_BYTE_NS
        self._chip.stall(_I2C_BYTE_NS)
        routed = _routed(self._chip, _I2C_FUNCTION, self._pins.sda, self._pins.scl)
        return self._devices.get(self._address) if routed else None

    def _connect(self, address: int, mode: I2CMode) -> None:
        self._address = address
        if device := self._clock_a_byte():
            try:
                device.start()
            except NoAnswer:
                device = None
        self._port.complete_connect(device is not None)
        if not device:
            # An abort empties the FIFO. rp2040py omits the flag, so the SDK would time out.
            self._port._set_interrupts(R_TX_EMPTY)

    def _write(self, byte: int) -> None:
        if device := self._clock_a_byte():
            device.write(byte)
        self._port.complete_write(device is not None)

    def _read(self, acknowledged: bool) -> None:
        device = self._clock_a_byte()
        self._port.complete_read(device.read() if device else 0xFF)


class SpiWires:
    """Bytes take the time that the chip's clock and dividers give them."""

    def __init__(self, chip: Chip, bus: int, pins: Spi, panel: SpiDevice) -> None:
        self._chip = chip
        self._pins = pins
        self._panel = panel
        self._port = chip.mcu.spi[bus]
        self._port.on_transmit = self._transmit
        self._data_register = _SPI_DATA_REGISTERS[bus]
        for channel in chip.mcu.dma.channels:
            channel.start = partial(self._start_dma, channel, channel.start)  # type: ignore[method-assign]

    def _high(self, pin: int) -> bool:
        return bool(self._chip.mcu.gpio[pin].value == GPIOPinState.HIGH)

    def _transmit(self, byte: int) -> None:
        self._send(bytes([byte]))
        self._port.complete_transmit(0)

    def _start_dma(self, channel: RPDMAChannel, start: Callable[[], None]) -> None:
        """A transfer is delivered whole: a byte at a time, a colour frame would take seconds."""
        if channel._write_addr == self._data_register:
            first, read = channel._read_addr, self._chip.mcu.read_uint8
            self._send(bytes(map(read, range(first, first + channel._trans_count_reload))))
        elif channel._read_addr != self._data_register:  # what comes back is never used
            start()

    def _send(self, data: bytes) -> None:
        chip, pins, port = self._chip, self._pins, self._port
        hertz = round(port.clock_frequency * chip.peripheral_hertz / chip.mcu.clk_peri)
        ns = round(len(data) * 8e9 / hertz)
        chip.bus_ns += ns
        chip.stall(ns)
        selected = self._high(pins.reset) and not self._high(pins.cs)
        if selected and _routed(chip, _SPI_FUNCTION, pins.sck, pins.mosi):
            if hertz > self._panel.FASTEST_HERTZ:
                raise Misuse(f"the display cannot be clocked at {hertz:,} Hz")
            if bool(port._control0 & SPO) != bool(port._control0 & SPH):
                raise Misuse("the display reads on the clock's rising edge")
            self._panel.transfer(data, is_data=self._high(pins.dc))


def wire_reset(chip: Chip, pin: int, set_reset: Callable[[bool], None]) -> None:
    chip.mcu.gpio[pin].add_listener(lambda state, _: set_reset(state != GPIOPinState.LOW))


def wire_backlight(chip: Chip, pin: int) -> Callable[[], float]:
    """Returns a reader of its duty. The edges are not emulated, since there are so many."""
    pwm = chip.mcu.pwm.channels[pin // 2 % 8]
    pwm.alarm_a.enable = pwm.alarm_b.enable = pwm.alarm_bottom.enable = False

    def duty() -> float:
        running = pwm.timer.enable and _routed(chip, _PWM_FUNCTION, pin)
        return min(1.0, (pwm.cc >> 16 * (pin % 2) & 0xFFFF) / (pwm.top + 1)) if running else 0.0

    return duty


def wire_scans(chip: Chip, interrupt: int, panel: Cst816) -> None:
    pin = chip.mcu.gpio[interrupt]

    def scan() -> None:
        alarm.schedule(SCAN_MS * 1_000_000)
        if panel.scan():
            for level in (True, False, True):
                pin.set_input_value(level)

    alarm = chip.clock.create_alarm(scan)
    scan()
