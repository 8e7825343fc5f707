"""The home on a colour screen, and the grounds that `Pages` draws on."""

from ...compat import const
from ...pack import wrap
from ...pack.colour.layout import PANEL_HEIGHT, PANEL_WIDTH, PLATE_WIDTH
from ...pack.reader import Pack
from ...show.present import Present
from .home import HomeView
from .icons import IconPen
from .inks import NO_WASH, PAPER, Palette
from .plate import MOST_ROWS
from .puppet import Puppet
from .room import Room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...show.view import Places

_DAYLIGHT = const(-1)


class ColourView:
    steps_aside = False

    def __init__(self, pack: Pack) -> None:
        self.places: Places = ()
        self.pen = IconPen(pack)
        self._room = Room(self.pen)
        self._puppet = Puppet(self.pen)
        self._daylight = Palette(pack)
        self.new_frame = self.pen.new_frame
        self._draw_home = HomeView(self.pen, self._room, self._puppet).draw
        self.pad_at = self._puppet.pad_at

    def paginate(self, line: str, width: int) -> tuple[list[list[str]], int]:
        if not width or not self.pen.pack.is_colour:
            line, width = wrap.fit(wrap.unfit(line), self.pen.font.advance, PLATE_WIDTH)
        rows = wrap.rows_of(line)
        return [rows[at : at + MOST_ROWS] for at in range(0, len(rows), MOST_ROWS)], width

    def room(self, present: Present) -> None:
        """Begin a page with the scenery."""
        self._room.place(present, NO_WASH)

    def plain(self, present: Present, colour: int = PAPER) -> None:
        """Begin a page with one colour, and in daylight."""
        self.pen.frame.colours = self._daylight.get(present, _DAYLIGHT)
        self.pen.plate(0, 0, PANEL_WIDTH, PANEL_HEIGHT, colour, colour, 0)
