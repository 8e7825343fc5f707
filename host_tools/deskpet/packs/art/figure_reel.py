"""The frames of one of a figure's images, at their size on the stage."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageFilter

from deskpet.packs.art.parts import Box
from deskpet.packs.importing import ink
from deskpet.packs.importing.export import Export
from deskpet.packs.sources.art import Point
from deskpet_firmware.pack.layout import STAGE_HEIGHT, STAGE_WIDTH

ROOM = STAGE_WIDTH, STAGE_HEIGHT - 1  # it stands one row above the bottom
PAINTING = "painting"  # a way to ink, beside those that `lit` may name

_SNUG = 56, 52  # leaves room for a hat and for props
_FLAT_COLOURS = 32  # a drawing with more was painted or smoothed


class Inked(NamedTuple):
    shown: Image.Image
    plain: Image.Image  # without lines between its colours


class Reel:
    """Raises SourceError. `images` are cut to `box`, which is round all of them."""

    def __init__(self, export: Export, images: Sequence[Image.Image], zoom: float) -> None:
        self.export, self.zoom = export, zoom
        self.box = export.extent(list(images))
        self.images = [image.crop(self.box) for image in images]
        width, height = (max(round(side * zoom), 1) for side in self.images[0].size)
        if width > 4 * ROOM[0] or height > 4 * ROOM[1]:
            raise export.error(
                f"At a `zoom` of {zoom:.2g} it is far larger than the stage. Draw it smaller, or "
                f"write zoom = {zoom_to_fit(self.box):.2g} in art.toml."
            )
        self.size = width, height
        self.twins: list[Image.Image] = []  # for a colour screen

    def inked(self, usual_way: str) -> list[Inked]:
        way, images = self.export.settings.lit or usual_way, self.images
        if way == PAINTING:
            sized = (image.resize(self.size, Image.Resampling.LANCZOS) for image in images)
            return [Inked(one, one) for one in map(_opaque, map(ink.ink_painting, sized))]
        if self.zoom < 1:
            images = [_shrunk(image, self.size) for image in images]
        inked = []
        for image, flat in zip(images, ink.ink_plainly(images, way), strict=True):
            plain = _opaque(flat).resize(self.size, Image.Resampling.NEAREST)
            inked.append(Inked(ink.with_lines(plain, image) if way == "colour" else plain, plain))
        return inked


def way_to_ink(drawing: Image.Image, zoom: float) -> str:
    if zoom < 1 and ink.colours_in(drawing, _FLAT_COLOURS) is None and ink.has_colour(drawing):
        return PAINTING
    return ink.guess_lit(drawing)


def zoom_to_fit(box: Box, room: Point = _SNUG) -> float:
    """A whole number wherever the stage allows one, since shrinking blurs a pixel drawing."""
    width, height = box[2] - box[0], box[3] - box[1]
    zoom = min(room[0] / width, room[1] / height)
    return max(int(zoom), 1) if width <= STAGE_WIDTH and height <= STAGE_HEIGHT else zoom


def _opaque(inked: Image.Image) -> Image.Image:
    """So that the room stays behind it."""
    lit, covers = inked.split()
    return Image.merge("LA", (lit, ink.filled(covers)))


def _shrunk(image: Image.Image, size: Point) -> Image.Image:
    """Dark lines are thickened first, so that none falls between two samples."""
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    if image.width >= 2 * size[0]:
        thrice = flat.resize((3 * size[0], 3 * size[1]), Image.Resampling.BOX)
        flat = thrice.filter(ImageFilter.MinFilter(3))
    small = flat.resize(size, Image.Resampling.NEAREST)
    small.putalpha(image.getchannel("A").resize(size, Image.Resampling.BOX))
    return small
