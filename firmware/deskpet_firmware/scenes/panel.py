"""What the menu and the games share: a script that runs over many frames, and lettering."""

from ..brain.vocabulary import SPOTS
from ..compat import const
from ..pack.font import Font
from ..pack.layout import MASKED, ORIGIN
from ..screen import WIDTH
from ..show import paint
from ..show.scene import Scene
from .figure import Figure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Protocol, TypeVar

    from ..brain.life.life import Life
    from ..brain.signals import Signals
    from ..pack.shelf import Shelf
    from ..save import State
    from ..show.presenter import Presenter

    Result = TypeVar("Result")
    Script = Generator[int | None, None, Result]

    class Pet(Protocol):
        """The pet, as far as a scene may know it."""

        life: Life
        presenter: Presenter
        shelf: Shelf
        signals: Signals
        state: State

        def choose_pack(self, name: str) -> None: ...
        def focus(self, minutes: int) -> None: ...
        def moment_caption(self, name: str, turn: int, subject: int) -> tuple[str, int]: ...
        def reflect(self) -> None: ...
        def save_soon(self) -> None: ...


NOBODY = const(-1)  # in place of a pad
PITCHES = (2096, 1760, 1568, 1312)  # of the pads; any run of them makes a tune
_NOTE_FRAMES = const(3)
_MOST_WAITING = const(12)
_SPACE = const(2)


class Panel(Scene):
    """Runs `script`, and closes when that ends.

    The pads are not read while code runs, so a script yields after every few milliseconds of work.
    It yields a number of frames to show the screen for that long, or nothing to carry on unseen.
    The stage at home is left alone: whatever arrives meanwhile plays there afterwards.
    """

    def __init__(self, pet: "Pet") -> None:
        self.pet = pet
        self.pack = pet.shelf.active
        self.font = Font(self.pack)
        self.screen = bytearray(pet.presenter.scene.screen)
        self.figure: Figure | None = None
        self.pads: list[int] = []  # touched, and not yet taken by the script
        self.labels: list[bytearray] = []  # the pads' names
        self.light = self.hertz = self.note_frames = 0
        self.touched = False  # `press` has drawn something
        self.listening = self.deserted = False
        self._stage = pet.presenter.stage
        self._frames = 0
        self._script = self._begin()

    def script(self) -> "Script[None]":
        raise NotImplementedError

    def press(self, pads: int) -> None:
        self.pet.presenter.lights.glow()
        for pad in range(len(SPOTS)):
            if pads >> pad & 1 and len(self.pads) < _MOST_WAITING:
                self.pads.append(pad)
                self.answer(pad)
                return

    def answer(self, pad: int) -> None:
        """Say at once that a pad was felt."""
        self.sing(PITCHES[pad], _NOTE_FRAMES)

    def frame(self, held: int) -> bool:
        presenter = self.pet.presenter
        if presenter.stage is not self._stage:  # the pack has been changed, and ours closed
            self.close()
            return False
        if self.touched:
            self.touched = False
            presenter.urgent = True
            return True
        if self._frames and not (self.listening and self.pads):
            self._frames -= 1
            if self.note_frames:
                self.note_frames -= 1
            return self.figure.advance() if self.figure else False
        try:
            frames = next(self._script)
        except StopIteration:
            self.close()
            return False
        self._frames = frames - 1 if frames else 0
        if not frames:
            presenter.urgent = True
        return bool(frames)

    def cue(self) -> int:
        presenter = self.pet.presenter
        light, hertz = self.light, 0
        if self.figure:
            light, hertz = light or self.figure.actor.light, self.figure.actor.hertz
        presenter.lights.advance(presenter.signal_light or light)
        presenter.sound(self.hertz if self.note_frames else hertz)
        return 0

    def close(self) -> None:
        self.pet.presenter.close(self.name)

    def sing(self, hertz: int, frames: int) -> None:
        self.hertz, self.note_frames = hertz, frames
        self.pet.presenter.sound(hertz)

    def pause(self, frames: int) -> "Script[None]":
        """Show the screen for so many frames, or until a pad is touched."""
        self.listening = True
        yield 1 if self.pads else frames
        self.listening = False

    def listen(self, frames: int) -> "Script[int]":
        """The next pad to be touched. After so many frames without one, the owner has gone."""
        if not self.pads:
            yield from self.pause(frames)
        self.deserted = not self.pads
        return NOBODY if self.deserted else self.pads.pop(0)

    def bring_figure(self) -> "Script[Figure]":
        life = self.pet.life
        figure = Figure(self.screen, self.pack, self._stage.sprites, life)
        yield None
        figure.wear(life.things.worn)
        yield None
        self.figure = figure
        return figure

    def lettering(self, text: str) -> bytearray:
        picture = self.font.picture(text)
        picture[1] -= MASKED  # its ground would cut the tails off the row above
        return picture

    def write(self, text: str, left: int, top: int, bottom: int) -> "Script[None]":
        """Centre a text between `left` and the right edge. Rows that do not fit are left out."""
        room, pitch = WIDTH - left, self.pack.line_pitch
        rows: list[list[tuple[bytearray, int]]] = []
        widths: list[int] = []
        for word in text.split():
            pieces = [self.lettering(word)]
            yield None
            if pieces[0][0] >= room:
                pieces = []
                for letter in word:
                    pieces.append(self.lettering(letter))
                    yield None
            gap = _SPACE
            for piece in pieces:
                if not rows or widths[-1] + gap + piece[0] > room:
                    rows.append([])
                    widths.append(-gap)
                rows[-1].append((piece, widths[-1] + gap))
                widths[-1] += gap + piece[0]
                gap = -1  # each picture has a column to spare
        rows = rows[: max(1, (bottom - top) // pitch)]
        top = (top + bottom - len(rows) * pitch) // 2
        for row, width in zip(rows, widths):
            for piece, x in row:
                paint.draw(self.screen, piece, left + (room - width) // 2 + x, top)
            top += pitch
            yield None

    def centre(self, picture: "bytearray | None", x: int, y: int) -> None:
        """Draw a picture with its middle at x, y, wherever its pivot is."""
        if picture:
            x += picture[2] - ORIGIN - picture[0] // 2
            y += picture[3] - ORIGIN - picture[1] % MASKED // 2
            paint.draw(self.screen, picture, x, y)

    def _begin(self) -> "Script[None]":
        for spot in SPOTS:
            yield None
            self.labels.append(self.lettering(self.pack.word(spot)))
        yield from self.script()
