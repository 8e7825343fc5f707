"""The MPR121 touch controller. It reports nothing until it is set up and started."""

from deskpet.emulator.parts.device import Misuse

ELECTRODES = 12
FINGER = 40  # how far a fingertip lowers an electrode's ten-bit reading

_RESTING = 720
_FILTERED, _BASELINES, _FILTERS, _THRESHOLDS = 0x04, 0x1E, 0x2B, 0x41
_CHARGE, _TIMING, _ELECTRODE_CONFIG, _SOFT_RESET = 0x5C, 0x5D, 0x5E, 0x80
_WRITABLE_WHILE_RUNNING = {_ELECTRODE_CONFIG, *range(0x73, 0x7B)}


class Mpr121:
    def __init__(self) -> None:
        self._signals = [0] * ELECTRODES
        self.power_on()

    def power_on(self) -> None:
        self._registers = bytearray(_SOFT_RESET)
        self._registers[_CHARGE], self._registers[_TIMING] = 0x10, 0x24
        self._pointer = 0
        self._awaits_pointer = True
        self._status = 0
        self._baselines = [0] * ELECTRODES

    @property
    def response_ms(self) -> int:
        """How long a real chip with these settings takes to report. The model reports at once."""
        timing = self._registers[_TIMING]
        return (4, 6, 10, 18)[timing >> 3 & 3] << (timing & 7)

    def touch(self, electrode: int, signal: int = FINGER) -> None:
        self._signals[electrode] = signal
        self._sample()

    def start(self) -> None:
        self._awaits_pointer = True

    def write(self, byte: int) -> None:
        if self._awaits_pointer:
            self._pointer, self._awaits_pointer = byte, False
            return
        register = self._pointer
        self._pointer += 1
        if register == _SOFT_RESET and byte == 0x63:
            self.power_on()
        elif not _BASELINES <= register < _SOFT_RESET:
            raise Misuse(f"register {register:#04x} does not take {byte:#04x}")
        elif not self._enabled or register in _WRITABLE_WHILE_RUNNING:
            self._registers[register] = byte
            self._sample()

    def read(self) -> int:
        self._pointer += 1
        return self._registers[self._pointer - 1]

    @property
    def _enabled(self) -> int:
        return min(self._registers[_ELECTRODE_CONFIG] & 0x0F, ELECTRODES)

    def _sample(self) -> None:
        registers = self._registers
        seeded = registers[_ELECTRODE_CONFIG] & 0x80
        rises = all(registers[_FILTERS : _FILTERS + 2])
        charging = registers[_CHARGE] & 0x3F and registers[_TIMING] >> 5
        status = 0
        for electrode in range(self._enabled if charging else 0):
            reading = _RESTING - self._signals[electrode]
            # A baseline starts at zero or at the first reading, and only the filters raise it.
            # Its fall is too slow to model, and stops under a touch.
            baseline = self._baselines[electrode] or (reading if seeded else 0)
            baseline = self._baselines[electrode] = max(baseline, reading) if rises else baseline
            at = _FILTERED + 2 * electrode
            registers[at : at + 2] = reading.to_bytes(2, "little")
            registers[_BASELINES + electrode] = baseline >> 2
            threshold = registers[_THRESHOLDS + 2 * electrode + (self._status >> electrode & 1)]
            if threshold and baseline - reading > threshold:
                status |= 1 << electrode
        self._status = status
        registers[:2] = status.to_bytes(2, "little")
