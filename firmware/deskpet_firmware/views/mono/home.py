"""The pet at home: its room, the creature, and at the right a caption or a progress bar."""

from ...compat import const, micropython
from ...draw.frame import MonoFrame
from ...pack import wrap
from ...screen import HEIGHT, WIDTH
from ...show.caption import Caption
from ...show.stage import NO_PROGRESS, WHOLE_ROOM, Stage
from . import shapes
from .marks import marks
from .pen import Pen
from .puppet import Puppet
from .scenery import scenery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .scenery import Placed

_BUBBLE_LEFT = const(70)
_BUBBLE_PADDING = const(2)  # and the dark column that lettering starts with
_BUBBLE_TAIL = shapes.from_columns([0b010, 0b111], 3)
_BAR_LEFT = const(72)
_BAR_WIDTH = const(54)


@micropython.native
def _lay(layer: MonoFrame, pieces: "list[Placed]", stage: Stage, edge: int) -> None:
    right, down = stage.drift_x(), stage.drift_y()
    for sprite, x, y, mirrored in pieces:
        layer.place(sprite, x + right, y + down, mirrored, edge)


class HomeView:
    """Does not allocate, unless there are words, or the room or the marks have changed."""

    def __init__(self, pen: Pen, puppet: Puppet) -> None:
        self._pen = pen
        self._puppet = puppet
        self._scenery: tuple[list[Placed], list[Placed]] = [], []
        pack = pen.frame.pack
        self._under, self._over = MonoFrame(pack), MonoFrame(pack)  # the creature
        self._room_changes = self._stage_changes = 0  # as last seen

    @micropython.native
    def draw(self, stage: Stage) -> None:
        if stage.changes != self._stage_changes:
            self._arrange(stage)
        self._pen.frame.extend(self._under)
        self._puppet.place(stage.actor, stage.left)
        self._pen.frame.extend(self._over)
        if stage.caption.page:
            self._caption(stage.caption)
        elif stage.progress != NO_PROGRESS and stage.has_made_room:
            self._progress(stage.progress)

    def _arrange(self, stage: Stage) -> None:
        self._stage_changes = stage.changes
        if not stage.has_words():
            self._pen.forget_words()
        if (
            stage.furnished
            and not stage.has_words()
            and stage.present.changes != self._room_changes
        ):
            self._room_changes = stage.present.changes
            self._scenery = scenery(self._pen, stage.present)
        self._under.clear()
        self._over.clear()
        if stage.furnished:
            edge = WIDTH * stage.furnished // WHOLE_ROOM
            _lay(self._under, self._scenery[0], stage, edge)
            _lay(self._over, self._scenery[1], stage, edge)
        _lay(self._over, marks(self._pen, stage), stage, WIDTH)

    @micropython.native
    def _caption(self, caption: Caption) -> None:
        pen = self._pen
        height = len(caption.page) * pen.pitch
        top = (HEIGHT - height) // 2 - 1
        if caption.is_speech:
            left = _BUBBLE_LEFT + _BUBBLE_PADDING
            middle = (2 * top + height + 1) // 2
            pen.outline(_BUBBLE_LEFT, top - 1, caption.width + 5, height + 4)
            pen.frame.place(_BUBBLE_TAIL, _BUBBLE_LEFT - 2, middle - 1)
        else:
            left = _BUBBLE_LEFT - 1 + (wrap.BODY_LANGUAGE_WIDTH - caption.width) // 2
        for row in caption.written:
            pen.frame.place(pen.lettering(row), left, top)
            top += pen.pitch

    def _progress(self, percent: int) -> None:
        self._pen.outline(_BAR_LEFT, 27, _BAR_WIDTH, 10)
        self._pen.box(_BAR_LEFT + 2, 29, 1 + (_BAR_WIDTH - 5) * percent // 100, 6)
