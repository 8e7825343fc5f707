"""The main loop: link, touch, frames and the clock, each in its turn, and sleep in between."""

from .brain.dice import SMALL_INT_MAX
from .compat import const, micropython
from .gestures import NOTHING, Gestures
from .hardware.board import Board
from .link import requests
from .link.port import Port
from .pack.layout import FRAME_MS
from .pack.reader import PackError
from .pet import Pet

_TICKS_MASK = SMALL_INT_MAX  # no const: frozen native code must hold none above 15 bits
_TOUCH_MS = const(5)  # between polls while busy; the sleep that follows adds 17
_YIELD_MS = const(25)  # how long a frame waits for the rest of a request
_SECOND_MS = const(1000)


def _later(ticks: int, milliseconds: int) -> int:
    # Subtracting first keeps the sum inside a small integer.
    return (ticks - _TICKS_MASK - 1 + milliseconds) & _TICKS_MASK


class Loop:
    def __init__(self, board: Board, built_in: "bytes | str") -> None:
        self._board = board
        self._system = board.system
        self._port = Port(board.serial)
        self._gestures = Gestures()
        self._gesture = NOTHING
        self._held = 0
        self._boot = board.system.random_seed()
        self._poll_between_rows = self._poll_pads  # bound once, since binding allocates
        self._probes_display = False
        board.display.probe()
        board.inputs.probe()
        self.pet = Pet(board, built_in)
        self._polled_at = self._frame_at = self._second_at = board.system.ticks_ms()

    def run(self) -> None:
        """Returns, with the pet saved, when someone asks for MicroPython's prompt."""
        while not self._port.repl_wanted:
            self.step()
        self.pet.store.save_or_note()
        self.pet.presenter.hush()

    @micropython.native
    def step(self) -> None:
        """One turn. Whatever goes wrong in it is recorded, and the next turn goes ahead."""
        try:
            try:
                self._turn()
            except PackError as error:
                self.pet.reject_pack(error)
        except Exception as error:
            self.pet.problems.note("error", self._system.describe(error))
        if self._port.receiving:
            self._system.feed_watchdog()
        else:
            self._system.sleep()

    @micropython.native
    def _turn(self) -> None:
        # The link goes first, so that `doctor` gets through even if all else keeps failing.
        request = self._port.receive()
        if request is not None:
            self._poll_pads()
            self._serve(request)
        now = self._poll_pads()
        if self._gesture != NOTHING:
            gesture, self._gesture = self._gesture, NOTHING
            if not self.pet.presenter.testing:
                self.pet.gesture(gesture)
                now = self._poll_pads()
        late = ((now - self._frame_at) & _TICKS_MASK) - FRAME_MS
        if self._port.receiving and request is None and late < _YIELD_MS:
            return
        if late >= 0 or self.pet.presenter.urgent:
            self._frame(_later(self._frame_at, FRAME_MS) if 0 <= late < FRAME_MS else now)
        elif (now - self._second_at) & _TICKS_MASK >= _SECOND_MS:
            self._second()

    def _serve(self, request: "dict[str, object]") -> None:
        reply = requests.answer(self.pet, request)
        tag = request.get("tag")
        reply["tag"] = tag if isinstance(tag, int) and abs(tag) <= SMALL_INT_MAX else None
        reply["boot"] = self._boot
        self.pet.reflect()
        try:
            self._poll_pads()
            if self.pet.presenter.urgent:
                self._frame(self._system.ticks_ms())  # react first
        finally:
            self._port.send(reply)
        if "restarting" in reply:
            self.pet.presenter.hush()
            self._system.enter_bootloader()

    @micropython.native
    def _poll_pads(self) -> int:
        """Poll the pads if it is time, and return the time."""
        now = self._system.ticks_ms()
        elapsed = (now - self._polled_at) & _TICKS_MASK
        if elapsed >= _TOUCH_MS:
            self._polled_at = now
            held = self._board.inputs.read()
            if held or self._gestures.active:
                if held & ~self._held:
                    self.pet.presenter.acknowledge()
                gesture = self._gestures.feed(held, elapsed)
                if gesture != NOTHING:
                    self._gesture = gesture
            self._held = held
        return now

    def _frame(self, at: int) -> None:
        self._frame_at = at
        self.pet.presenter.frame(self._held, self._poll_between_rows)
        self._poll_pads()

    def _second(self) -> None:
        self._second_at = _later(self._second_at, _SECOND_MS)
        self._probes_display = not self._probes_display
        (self._board.display if self._probes_display else self._board.inputs).probe()
        self.pet.second()
        self._poll_pads()
        if self.pet.presenter.stage.is_busy():
            # Only a busy pet makes garbage. Between frames is the place for a 13 ms pause.
            self._system.collect()
            self._poll_pads()
