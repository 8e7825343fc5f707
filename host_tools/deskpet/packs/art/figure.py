"""Makes a whole puppet of one drawing: its bodies, its eyes, and where its hat goes."""

from dataclasses import replace
from pathlib import Path

from PIL import Image

from deskpet.packs.art.figure_eyes import CLOSED, LOOKS, STAND_INS, Colour, Eyes, find_eyes
from deskpet.packs.art.figure_landmarks import around, blank_patch, landmarks
from deskpet.packs.art.figure_paint import FIGURE_BYTES, Pictures, paint
from deskpet.packs.art.figure_reel import PAINTING, ROOM, Reel, way_to_ink, zoom_to_fit
from deskpet.packs.art.figure_shapes import BORROWED, SHAPES, Bent
from deskpet.packs.art.parts import Box, Part, Twin, make_part
from deskpet.packs.importing import ink
from deskpet.packs.importing.export import Export
from deskpet.packs.importing.grid import has_like_pieces
from deskpet.packs.sources.art import ArtSource, Entry, FigureTable, Point
from deskpet_firmware.pack.colour.layout import GROWN, ZOOM
from deskpet_firmware.pack.layout import STAGE_HEIGHT, STAGE_WIDTH

_OFF_STAGE = 0, 999
_MANY_FRAMES = 24  # a painted figure with more has no room for all its bodies
_OVERSPENT = 1.25  # beyond which a colour pack is near its limit
_ONE_BIT = {(0, 0, 0), (255, 255, 255)}


class Figure:
    """Raises SourceError. `sheets` replace those of the same names."""

    def __init__(self, source: ArtSource, entry: Entry[FigureTable]) -> None:
        table, self._folder = entry.value, entry.file.parent
        name, _, tag = table.image.partition(":")
        path = source.image_path(name, only_in=self._folder)
        if path is None:
            raise entry.error(f"There is no art/{name}. Add it, or correct `image`.")
        export = Export(source, path)
        frames = [export.cleared[at] for at in export.order(tag)]
        is_one_picture = len(export.frames) == 1 and not export.settings.cell
        if is_one_picture and table.eyes is None and has_like_pieces(frames[0]):
            export.warn(
                "This looks like several frames side by side. Give the size of one: put "
                f"{export.setting('cell = [width, height]')}. If it is one drawing, give its "
                "`eyes` under [figure]."
            )
        if (table.blink or 0) > len(frames):
            raise entry.error(f"{table.image} has no frame {table.blink}. Correct `blink`.")
        self.zoom = table.zoom or zoom_to_fit(export.extent(frames[:1]))
        self._rest = Reel(export, frames[:1], self.zoom)
        self._blink = Reel(export, [frames[table.blink - 1]], self.zoom) if table.blink else None
        self._way = way_to_ink(self._rest.images[0], self.zoom)
        self._read_face(entry)

        exports = (export if one == path else Export(source, one) for one in source.film_paths())
        self._films = {
            one.path: Reel(one, one.cleared, one.settings.zoom or self.zoom) for one in exports
        }
        filmed = sum(len(reel.images) for reel in self._films.values())
        self._borrowed = BORROWED if self._way == PAINTING and filmed > _MANY_FRAMES else {}
        self.skin = self._paint() if source.in_colour else None  # for the parts that it is lent

        self.sheets = {"body": self._bodies(self._rest, self.drawing, self.eyes)}
        self.shut_bodies: dict[tuple[Part | None, Part | None], Part] = {}  # by body and eyes
        if self.has_own_face:
            self.sheets["eyes"] = self._looks()
        if self.has_own_face and self._blink:
            shut = self._bodies(self._blink, self._blink.inked(self._way)[0].shown, [])
            self.shut_bodies = {
                (body, self.sheets["eyes"][look]): shut[shape]
                for shape, body in self.sheets["body"].items()
                for look in CLOSED
            }

    def film(self, path: Path) -> tuple[Export, list[Part]]:
        """Each frame as a body. On a canvas like the figure's, it keeps its place."""
        reel, rest = self._films[path], self._rest
        feet = reel.size[0] // 2, reel.size[1]
        if (reel.export.cleared[0].size, reel.zoom) == (rest.export.cleared[0].size, rest.zoom):
            x, y = (round((rest.box[at] - reel.box[at]) * self.zoom) for at in (0, 1))
            feet = rest.size[0] // 2 + x, rest.size[1] + y
        frames = enumerate(reel.inked(self._way))
        return reel.export, [self._frame(reel, at, one.shown, feet) for at, one in frames]

    def _read_face(self, entry: Entry[FigureTable]) -> None:
        table, rest = entry.value, self._rest
        self.drawing, plain = rest.inked(self._way)[0]
        lit = self.drawing.getchannel("L")
        if not lit.getbbox():
            raise rest.export.error(
                f"Nothing of it is lit. Correct {rest.export.setting('`lit`')}."
            )
        if table.eyes is not None or table.blink:
            self.eyes = [self._placed(entry, eye) for eye in table.eyes or ()]
        else:  # dark eyes first, since a line round a patch of colour looks like one too
            self.eyes = find_eyes(plain.getchannel("L")) or find_eyes(lit)
        is_blank = not self.eyes and not table.blink and blank_patch(lit)
        self.has_own_face = table.face == "own" if table.face else not is_blank
        if not self.has_own_face:
            self.eyes = []
        self._stroke = 2 if self.zoom > 1 or any(b[3] - b[1] > 4 for b in self.eyes) else 1
        self.eye_travel = int(Eyes.of(self.drawing, self.eyes, self._stroke).can_move)
        self._head, self._hat_drop = None, 0
        if table.hat:
            self._head = (table.hat[0] - rest.box[0]) / (rest.box[2] - rest.box[0])
            found = self._landmarks(self.drawing, self.eyes)[1]["hat"]
            self._hat_drop = round((table.hat[1] - rest.box[1]) * self.zoom) - found[1]

    def _placed(self, entry: Entry[FigureTable], eye: Box) -> Box:
        """From x, y, width and height in the artist's pixels to a box in `drawing`."""
        left, top = (round((eye[at] - self._rest.box[at]) * self.zoom) for at in (0, 1))
        right, bottom = (
            a + max(round(b * self.zoom), 1) for a, b in ((left, eye[2]), (top, eye[3]))
        )
        if min(left, top) < 0 or right > self.drawing.width or bottom > self.drawing.height:
            raise entry.error(
                f"The eye {list(eye)} is not on the drawing. Write [x, y, width, height], in "
                f"the pixels of {self._rest.export.path.name} before any enlargement."
            )
        return left, top, right, bottom

    def _paint(self) -> Colour | None:
        """Gives each reel its twins, and returns the main colour. 1-bit art is left to its tint."""
        rest = self._rest
        colours = ink.colours_in(rest.images[0], 2)
        if colours and _ONE_BIT.issuperset(colours):
            return None
        bodies = len(SHAPES) - len(self._borrowed)
        copies = {reel: bodies for reel in (rest, self._blink) if reel}
        copies |= dict.fromkeys(self._films.values(), 1)
        animations = [
            Pictures(
                one.images, (ZOOM * one.size[0], ZOOM * one.size[1]), one.export is rest.export, n
            )
            for one, n in copies.items()
        ]
        painted, size = paint(animations, is_crisp=self.zoom >= 1)
        if size > _OVERSPENT * FIGURE_BYTES:
            rest.export.warn("This figure has too many frames for a colour screen. Use fewer.")
        for reel, twins in zip(copies, painted, strict=True):
            reel.twins = twins
        return ink.main_colour(rest.twins[0])

    def _bodies(self, reel: Reel, drawing: Image.Image, eyes: list[Box]) -> dict[str, Part]:
        face, points = self._landmarks(drawing, eyes)
        bare, *twins = self._without_eyes(reel, 0, drawing, eyes)
        bodies = {}
        for name, shape in SHAPES.items():
            if name not in self._borrowed:
                bent = Bent(bare, shape, face, ROOM)
                anchors = {layer: bent.moved(point) for layer, point in points.items()}
                images = [bent.image, *map(bent.twin, twins)]
                bodies[name] = self._part(images, bent.feet, anchors, outline=True)
        return bodies | {name: _sunk(bodies[of], by) for name, (of, by) in self._borrowed.items()}

    def _looks(self) -> dict[str, Part]:
        pivot = self._landmarks(self.drawing, self.eyes)[1]["face"]
        eyes = self._eyes_in(self._rest, 0, self.drawing, self.eyes)
        looks = {
            name: self._part([one.look(name) for one in eyes], pivot, {}, outline=False)
            for name in LOOKS
        }
        return looks | {name: looks[other] for name, other in STAND_INS.items()}

    def _frame(self, reel: Reel, at: int, image: Image.Image, feet: Point) -> Part:
        """Eyes that are drawn as at rest still blink. Any others are left as they are."""
        box = image.getbbox()
        if box is None:
            return make_part(image, feet, {"face": _OFF_STAGE, "hat": _OFF_STAGE}, outline=False)
        left, top, right, bottom = box
        if right - left > STAGE_WIDTH or bottom - top > STAGE_HEIGHT:
            reel.export.warn("It is larger than the stage. Put a smaller `zoom` under [figure].")
        # A frame that would leave the stage stops at its edge.
        x = max(min(feet[0], left + STAGE_WIDTH // 2), right - STAGE_WIDTH // 2)
        y = max(min(feet[1], top + ROOM[1]), bottom - 1)
        eyes = self._same_eyes(image.crop(box))
        points = self._landmarks(image.crop(box), eyes)[1]
        anchors = {layer: (left + a - x, top + b - y) for layer, (a, b) in points.items()}
        if self.has_own_face and not eyes:
            anchors["face"] = _OFF_STAGE
        eyes = [(a + left, b + top, c + left, d + top) for a, b, c, d in eyes]
        return self._part(self._without_eyes(reel, at, image, eyes), (x, y), anchors, outline=True)

    def _without_eyes(
        self, reel: Reel, at: int, inked: Image.Image, boxes: list[Box]
    ) -> list[Image.Image]:
        if not boxes:
            return [inked, *reel.twins[at : at + 1]]
        return [eyes.erased() for eyes in self._eyes_in(reel, at, inked, boxes)]

    def _eyes_in(self, reel: Reel, at: int, inked: Image.Image, boxes: list[Box]) -> list[Eyes]:
        """Those of a frame, and then those of its twin if it has one."""
        eyes = Eyes.of(inked, boxes, self._stroke)
        fringe = 2 if reel.zoom < 1 else 0
        return [eyes, *(eyes.in_colour(twin, fringe) for twin in reel.twins[at : at + 1])]

    def _part(
        self, images: list[Image.Image], pivot: Point, anchors: dict[str, Point], outline: bool
    ) -> Part:
        twin = Twin({GROWN: images[1]}, self._folder) if images[1:] else None
        return make_part(images[0], pivot, anchors, outline, twin)

    def _same_eyes(self, drawing: Image.Image) -> list[Box]:
        if not self.eyes:
            return []
        left, top, right, bottom = around(self.eyes)
        wanted = self.drawing.getchannel("L").crop((left - 1, top - 1, right + 1, bottom + 1))
        lit, pixels = drawing.getchannel("L"), wanted.tobytes()
        for y in range(-top, lit.height - bottom + 1):
            for x in range(-left, lit.width - right + 1):
                there = left - 1 + x, top - 1 + y, right + 1 + x, bottom + 1 + y
                if lit.crop(there).tobytes() == pixels:
                    return [(a + x, b + y, c + x, d + y) for a, b, c, d in self.eyes]
        return []

    def _landmarks(self, drawing: Image.Image, eyes: list[Box]) -> tuple[Box, dict[str, Point]]:
        face, points = landmarks(drawing, eyes, self.has_own_face, self._head)
        x, y = points["hat"]
        return face, points | {"hat": (x, y + self._hat_drop)}


def _sunk(part: Part, rows: int) -> Part:
    anchors = {layer: (x, y + rows) for layer, (x, y) in part.anchors.items()}
    return (
        replace(part, pivot=(part.pivot[0], part.pivot[1] - rows), anchors=anchors)
        if rows
        else part
    )
