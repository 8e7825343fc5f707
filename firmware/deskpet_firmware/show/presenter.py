"""Puts the top scene on the display, the LEDs and the piezo, within the pet's manners."""

import sys

from ..hardware.board import Board
from ..pack.reader import Pack
from .lights import Lights
from .manners import Manners
from .scene import Scene
from .stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Presenter:
    def __init__(self, board: Board, pack: Pack) -> None:
        self._board = board
        self.stage = Stage(pack)
        self.lights = Lights(board.leds)
        self.manners = Manners()
        self.scene = Scene()  # the top of the stack
        self.level = -1  # the display's brightness; 0 while it is blank
        self.urgent = True  # the next frame should not wait for its turn
        self.frame_at = 0  # the ticks at which the last frame was due
        self.held = 0  # the inputs, as the loop last read them
        self.between_rows: Callable[[], bool] = bool  # the loop's; true cuts the frame short
        self.unsent = False  # the display lacks part of the top scene's screen
        self.signal_light = 0  # shown between clips, in place of the pack's own light and sound
        self.blank_light = 0  # shown while the display is blank
        self._scenes: list[Scene] = []
        self._hertz = 0

    def use_pack(self, pack: Pack) -> None:
        self.stage = Stage(pack)
        self.urgent = True

    def open(self, scene: Scene) -> None:
        """Put a scene on top, in place of any of the same name."""
        self._restack([one for one in self._scenes if one.name != scene.name] + [scene])

    def close(self, name: str) -> None:
        """Take a scene off the stack, if it is there, and free its code's RAM."""
        others = [one for one in self._scenes if one.name != name]
        if len(others) < len(self._scenes):
            self._restack(others)
            _unload_neighbours(type(others[0]).__module__)

    def play(self, clip: str, caption: tuple[str, int] = ("", 0), looping: bool = False) -> None:
        self.stage.play(clip, caption, looping)
        self.urgent = True
        self.apply_manners()

    def press(self, pads: int) -> None:
        self.manners.notice()
        self.apply_manners()
        self.urgent = True
        self.scene.press(pads)

    def react(self) -> None:
        """Show now what has just begun, ahead of any bookkeeping."""
        if self.urgent:
            self.frame_at = self._board.system.ticks_ms()
            self.frame()

    def frame(self) -> int:
        """Returns how many frames after this one will be alike, if nothing happens meanwhile."""
        self.urgent = False
        if self.level:
            scene = self.scene
            self.unsent = scene.frame(self.held) or self.unsent
            if self.unsent and not self.between_rows():
                self.send()
            if not self.unsent:  # else an event is waiting
                return scene.cue()
        else:
            self.lights.advance(self.blank_light)
        return 0

    def send(self) -> None:
        self.unsent = False  # first, since a touch between two rows may change the scene
        if self._board.display.show(self.scene.screen, self.between_rows):
            self.unsent = True

    def second(self) -> None:
        self.manners.second()
        self.scene.second()
        self.apply_manners()

    def apply_manners(self) -> None:
        manners = self.manners
        blank = manners.is_blank() and not self.scene.is_busy()
        level = 0 if blank else manners.display_level()
        if level != self.level:
            self.level = level
            self._board.display.set_brightness(level)
        self.lights.set_brightness(manners.led_percent())
        if blank:
            self.force_sound(0)
        self.stage.home = manners.home()

    def sound(self, hertz: int) -> None:
        """0 is silence, as is any pitch at night, in quiet mode or with sound off."""
        if hertz or self._hertz:
            self.force_sound(hertz if self.manners.may_sound() else 0)

    def force_sound(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._hertz = hertz
            self._board.piezo.tone(hertz)

    def hush(self) -> None:
        """Before the program stops: nothing may be left sounding, shining or burning in."""
        self.force_sound(0)
        self.lights.force(0)
        self._board.display.set_brightness(0)

    def _restack(self, scenes: list[Scene]) -> None:
        self._scenes = scenes
        self.scene = scenes[-1]
        self.urgent = self.unsent = True
        self.force_sound(0)
        self.apply_manners()


def _unload_neighbours(kept: str) -> None:
    """A module stays in RAM while anything refers to it, as a scene that is still open does."""
    package = kept.rpartition(".")[0]
    for module in list(sys.modules):
        parent, _, name = module.rpartition(".")
        if parent == package and module != kept:
            del sys.modules[module]
            delattr(sys.modules[package], name)
