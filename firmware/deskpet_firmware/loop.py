"""The main loop: link, touch, frames and the clock, each in its turn, and sleep in between."""

from .brain.dice import SMALL_INT_MAX
from .compat import const, micropython
from .gestures import NOTHING, Gestures
from .hardware.board import Board
from .link import requests
from .link.port import Port
from .link.waiting import Waiting
from .pack.layout import FRAME_MS
from .pack.reader import PackError
from .pet import Pet

_TICKS_MASK = SMALL_INT_MAX  # no const: frozen native code must hold none above 15 bits
_POLL_MS = const(6)  # between polls while busy; the sleep that follows adds 17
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
        self._request: dict[str, object] | None = None  # received, and not yet answered
        self._boot = board.system.random_seed()
        self._probes_display = False
        self._still_frames = 0  # how many frames `doze` may sleep through
        system = board.system  # bound once, since binding allocates
        self._has_input = board.serial.has_input
        self._for_dozing = system.ticks_ms, system.sleep, self._has_input, board.inputs.read
        board.display.probe()
        board.inputs.probe()
        self.pet = Pet(board, built_in)
        self._waiting = Waiting(self.pet)
        self._presenter = presenter = self.pet.presenter
        self._scene = presenter.scene  # the one in which the gesture being read began
        presenter.between_rows = self._between_rows
        self._polled_at = self._second_at = presenter.frame_at = board.system.ticks_ms()

    def run(self) -> None:
        """Returns, with the pet saved, when someone asks for MicroPython's REPL."""
        self.step()
        self.pet.store.save_or_note()  # reserves event numbers, before anyone waits for one
        while not self._port.repl_wanted:
            self.step()
            self.doze()
        self.pet.store.save_or_note()
        self._presenter.hush()

    @micropython.native
    def step(self) -> None:
        """One turn. Whatever goes wrong in it is recorded, and the next turn goes ahead."""
        self._system.feed_watchdog()
        self._still_frames = 0  # a turn that does not end in a frame may change the next one
        try:
            try:
                self._turn()
            except PackError as error:
                self.pet.reject_pack(error)
        except Exception as error:
            self.pet.problems.note("error", self._system.describe(error))

    @micropython.native
    def doze(self) -> None:
        """Sleep until there is something to do. Most wakes end here, so all it needs is local."""
        presenter = self._presenter
        if presenter.urgent or presenter.unsent or self._port.receiving:
            return
        if self._request is not None or self._gesture != NOTHING:
            return
        ticks_ms, sleep, has_input, read_pads = self._for_dozing
        frame_at, mask = presenter.frame_at, _TICKS_MASK
        hand_is_on = self.pet.hand_is_on
        still = 0 if hand_is_on else self._still_frames
        now = ticks_ms()
        until_second = _SECOND_MS - ((now - self._second_at) & mask)
        slept = (now - frame_at) & mask
        period = min((still + 1) * FRAME_MS, slept + until_second)
        # Bytes that came during the last turn have had their interrupt, and would not end a sleep.
        while slept < period and not has_input():
            sleep()
            slept = (ticks_ms() - frame_at) & mask
            if hand_is_on or (slept < period and read_pads()):
                break
        if skipped := min(still, slept // FRAME_MS):
            presenter.frame_at = _later(frame_at, skipped * FRAME_MS)
            presenter.scene.skip(skipped)

    @micropython.native
    def _turn(self) -> None:
        # The link goes first, so that `doctor` gets through even if all else keeps failing.
        request = self._port.receive() if self._request is None else self._request
        if request is not None or self._waiting.request is not None:
            self._request = None
            request = self._waiting.due(request)
        if request is not None:
            self._serve(request)
        now = self._poll_pads()
        presenter = self._presenter
        if self._gesture != NOTHING:
            self._pass_on_gesture()
            now = self._poll_pads()
        late = ((now - presenter.frame_at) & _TICKS_MASK) - FRAME_MS
        if self._port.receiving and request is None and late < _YIELD_MS:
            return
        if late >= 0 or presenter.urgent:
            presenter.frame_at = (now - late) & _TICKS_MASK if 0 <= late < FRAME_MS else now
            self._still_frames = presenter.frame()
        elif presenter.unsent:
            presenter.send()
        elif (now - self._second_at) & _TICKS_MASK >= _SECOND_MS:
            self._second()
        self._poll_pads()

    def _serve(self, request: "dict[str, object]") -> None:
        self._request = request  # so that no other is taken in between two rows
        try:
            self._poll_pads()
            self._answer(request)
        finally:
            self._request = None

    def _answer(self, request: "dict[str, object]") -> None:
        reply = requests.answer(self.pet, request)
        tag = request.get("tag")
        reply["tag"] = tag if isinstance(tag, int) and abs(tag) <= SMALL_INT_MAX else None
        reply["boot"] = self._boot
        self.pet.reflect()
        try:
            self._poll_pads()
            self._presenter.react()
        finally:
            self._port.send(reply)
        if "restarting" in reply:
            self._presenter.hush()
            self._system.enter_bootloader()

    def _pass_on_gesture(self) -> None:
        gesture, self._gesture = self._gesture, NOTHING
        if self._scene is self._presenter.scene:
            self._scene.gesture(gesture)

    @micropython.native
    def _poll_pads(self) -> int:
        """Poll if it is time, and return the time."""
        now = self._system.ticks_ms()
        elapsed = (now - self._polled_at) & _TICKS_MASK
        if elapsed >= _POLL_MS:
            self._polled_at = now
            held = self._board.inputs.read()
            if held or self.pet.hand_is_on:
                self._follow_hand(held, elapsed)
        return now

    def _follow_hand(self, held: int, elapsed: int) -> None:
        presenter, gestures = self._presenter, self._gestures
        pressed = held & ~presenter.held
        presenter.held = held
        if not gestures.active:
            self._scene = presenter.scene
        gesture = gestures.feed(held, elapsed)
        if gesture != NOTHING:
            self._gesture = gesture
        self.pet.hand_is_on = bool(held) or gestures.active
        if pressed:
            presenter.press(pressed)

    @micropython.native
    def _between_rows(self) -> bool:
        """True if an event has arrived, whose answer is not to wait for the rest of the frame."""
        self._poll_pads()
        has_input = self._has_input
        if self._request is not None or not has_input():
            return False
        request = self._port.receive()
        if request is None and has_input():  # a frame opens with an empty line
            request = self._port.receive()
        self._request = request
        return request is not None and request.get("op") == "event"

    def _second(self) -> None:
        self._second_at = _later(self._second_at, _SECOND_MS)
        self.pet.second()
        if self._between_rows():
            return
        self._probes_display = not self._probes_display
        (self._board.display if self._probes_display else self._board.inputs).probe()
        if self._presenter.scene.is_busy() and not self._between_rows():
            # Only a busy pet makes garbage. Between frames is the place for the pause.
            self._system.collect()
