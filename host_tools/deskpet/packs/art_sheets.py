"""Turns PNG and GIF files into parts whose pixels are lit, dark or see-through."""

import warnings
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from PIL import Image, ImageChops, ImageOps, ImageSequence

from deskpet.packs.art_source import ArtSource, Entry, Point, Sheet
from deskpet.packs.sprites import Box, Placed, make_sprite, on_stage
from deskpet.parsing.problems import Problem, SourceError, did_you_mean

MARGIN = 1  # round every part, as room for its outline
MAX_PARTS = 256
MAX_SPRITE_SIDE = 74  # of a larger part, only what is on the stage is stored
MAX_IMAGE_SIDE = 1024
MAX_IMAGE_FRAMES = 255
MAX_IMAGE_PIXELS = 2_000_000


@dataclass(frozen=True, eq=False)
class Part:
    lit: Image.Image
    covers: Image.Image
    pivot: Point
    anchors: dict[str, Point] = field(default_factory=dict)

    @property
    def area(self) -> int:
        return self.covers.histogram()[-1]

    def draw(self, stage: Image.Image, x: int, y: int, mirrored: bool) -> None:
        lit, covers, (left, top) = self.lit, self.covers, self.pivot
        if mirrored:
            lit, covers, left = ImageOps.mirror(lit), ImageOps.mirror(covers), lit.width - left
        stage.paste(lit, (x - left, y - top), covers)

    def place(self, x: int, y: int, mirrored: bool, layer: str) -> Placed | None:
        """What `draw` would put on the stage, if anything."""
        if self.box is None:
            return None
        left, top, right, bottom = self.box
        x += self.pivot[0] - left if mirrored else left - self.pivot[0]
        y += top - self.pivot[1]
        width, height = right - left, bottom - top
        edge = x - width if mirrored else x
        seen = on_stage((edge, y, edge + width, y + height))
        if seen is None:
            return None
        if max(width, height) <= MAX_SPRITE_SIDE:
            return Placed(self._sprite, x, y, mirrored, layer)
        planes = (plane.crop(self.box) for plane in (self.lit, self.covers))
        window = (seen[0] - edge, seen[1] - y, seen[2] - edge, seen[3] - y)
        lit, covers = ((ImageOps.mirror(one) if mirrored else one).crop(window) for one in planes)
        return Placed(make_sprite(lit, covers), seen[0], seen[1], False, layer)

    def picture(self) -> bytes:
        """As a sprite that keeps its pivot."""
        box = self.box or (*self.pivot, *self.pivot)
        pivot = self.pivot[0] - box[0], self.pivot[1] - box[1]
        return make_sprite(self.lit.crop(box), self.covers.crop(box), pivot)

    @cached_property
    def box(self) -> Box | None:
        return self.covers.getbbox()

    @cached_property
    def _sprite(self) -> bytes:
        return make_sprite(self.lit.crop(self.box), self.covers.crop(self.box))


def make_part(cell: Image.Image, pivot: Point, anchors: dict[str, Point], outline: bool) -> Part:
    cell = ImageOps.expand(cell, MARGIN, fill=(0, 0))
    grey, covers = (band.convert("1", dither=Image.Dither.NONE) for band in cell.split())
    lit = ImageChops.logical_and(grey, covers)
    if outline:
        shape = covers
        for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            covers = ImageChops.logical_or(covers, ImageChops.offset(shape, *step))
    return Part(lit, covers, (pivot[0] + MARGIN, pivot[1] + MARGIN), anchors)


def read_frames(path: Path) -> list[tuple[Image.Image, float]]:
    """Each frame as grey with alpha, and the milliseconds that it lasts."""
    too_big = (
        f"This image is too big. Keep to {MAX_IMAGE_SIDE} pixels a side, {MAX_IMAGE_FRAMES} frames "
        f"and {MAX_IMAGE_PIXELS:,} pixels in all, and export it without scaling."
    )
    frames: list[tuple[Image.Image, float]] = []
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(path, formats=("PNG", "GIF")) as image,
        ):
            for count, frame in enumerate(ImageSequence.Iterator(image), 1):
                if (
                    max(frame.size) > MAX_IMAGE_SIDE
                    or count > MAX_IMAGE_FRAMES
                    or count * frame.width * frame.height > MAX_IMAGE_PIXELS
                ):
                    raise SourceError([Problem(path, "", too_big)])
                frames.append((_grey_with_alpha(frame), frame.info.get("duration", 0)))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise SourceError([Problem(path, "", too_big)]) from error
    except (OSError, SyntaxError, ValueError, IndexError) as error:
        message = "This is not a whole PNG or GIF image. Export it again."
        raise SourceError([Problem(path, "", message)]) from error
    return frames


def _grey_with_alpha(frame: Image.Image) -> Image.Image:
    if frame.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        frame = frame.point(lambda level: level / 256).convert("L")
    return frame.convert("RGBA").convert("LA")


def cut_sheet(source: ArtSource, name: str) -> dict[str, Part]:
    path = source.image_path(f"{name}.png", f"{name}.gif")
    return cut_image(source.own_file, name, source.sheets[name], path)


def cut_image(own_file: Path, name: str, entry: Entry[Sheet], path: Path | None) -> dict[str, Part]:
    sheet, names = entry.value, entry.value.parts.split()
    if path is None:
        raise entry.error(f"There is no art/{name}.png or art/{name}.gif. Add one.")
    if not names or len(set(names)) < len(names):
        raise entry.error("`parts` must name each cell once. Give every part its own name.")
    if len(names) > MAX_PARTS:
        raise entry.error(f"A sheet has at most {MAX_PARTS} parts. Split it.")
    for part in sheet.anchors:
        if part not in names:
            raise entry.error(f"`anchors` has no part '{part}'. {did_you_mean(part, names)}")
    cells = _cells(own_file, entry, path, len(names))
    pivot = sheet.pivot or (cells[0].width // 2, cells[0].height // 2)
    return {
        part: make_part(cell, pivot, sheet.anchors.get(part, {}), sheet.outline)
        for part, cell in zip(names, cells, strict=True)
    }


def _cells(own_file: Path, entry: Entry[Sheet], path: Path, count: int) -> list[Image.Image]:
    """In reading order, then frame by frame."""
    frames = [frame for frame, _ in read_frames(path)]
    whole = frames[0].size
    width, height = entry.value.size or whole

    def misfit(fault: str, cure: str) -> SourceError:
        if entry.inherited:  # a species' image, cut up by the base pack's sheet
            cure = f"Add a [{entry.key}] table that describes this image."
        message = f"{path} is {whole[0]}x{whole[1]}, which {fault}. {cure}"
        return SourceError([Problem(own_file, entry.key, message)])

    if whole[0] % width or whole[1] % height:
        raise misfit(
            f"is not a whole number of {width}x{height} cells",
            "Correct `size`, or export it without scaling or padding.",
        )
    every_cell = (
        frame.crop((x, y, x + width, y + height))
        for frame in frames
        for y in range(0, whole[1], height)
        for x in range(0, whole[0], width)
    )
    cells = list(islice(every_cell, count))
    if len(cells) < count:
        raise misfit(f"holds {len(cells)} of the {count} parts named", "Correct `size` or `parts`.")
    return cells
