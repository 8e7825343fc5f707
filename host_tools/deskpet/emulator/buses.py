"""The wires from an emulated chip to the modelled parts, and the time that bytes take on them."""

from collections.abc import Mapping

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.i2c import R_TX_EMPTY, I2CMode

from deskpet.emulator.chip import Chip
from deskpet.emulator.parts.device import I2cDevice
from deskpet.emulator.parts.oled import Oled
from deskpet.image.schema import I2c, Spi

_I2C_BYTE_NS = 22_500  # nine clocks at 400 kHz
_SPI_BYTE_NS = 2_000  # eight at 4 MHz
_SPI_FUNCTION, _I2C_FUNCTION = 1, 3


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
            device.start()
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
    def __init__(self, chip: Chip, bus: int, pins: Spi, panel: Oled) -> None:
        self._chip = chip
        self._pins = pins
        self._panel = panel
        port = chip.mcu.spi[bus]
        port.on_transmit = self._transmit
        # Not a stall: DMA sends from inside the clock's own alarms.
        self._sent = chip.clock.create_alarm(lambda: port.complete_transmit(0))

    def _high(self, pin: int) -> bool:
        return bool(self._chip.mcu.gpio[pin].value == GPIOPinState.HIGH)

    def _transmit(self, byte: int) -> None:
        pins = self._pins
        selected = self._high(pins.reset) and not self._high(pins.cs)
        if selected and _routed(self._chip, _SPI_FUNCTION, pins.sck, pins.mosi):
            self._panel.receive(byte, is_data=self._high(pins.dc))
        self._chip.bus_ns += _SPI_BYTE_NS
        self._sent.schedule(_SPI_BYTE_NS)
