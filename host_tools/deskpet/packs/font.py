"""Fonts as the pet draws them: the default one, and a pack's own BDF or TrueType in front of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from deskpet.packs import MANIFEST
from deskpet.packs.bdf import GLYPH_HEIGHT, Bitmap, BitmapFont, read_bdf
from deskpet.packs.schema import FontChoice
from deskpet.parsing.problems import Problem, SourceError
from deskpet_firmware.pack.layout import MAX_GLYPH_WIDTH

# Columns from left to right with bit 0 on top, letter spacing included.
Glyph = tuple[int, ...]

MAX_FONT_BYTES = 32 << 20
_DEFAULT_LINE_PITCH = 10
_NO_CHARACTER = "\uffff"


@dataclass(frozen=True)
class Font:
    """`baseline` is the number of rows above it. A glyph that `own` lacks is the default font's."""

    baseline: int
    line_pitch: int
    own: Callable[[str], Bitmap | None]

    def glyph(self, character: str) -> Glyph | None:
        if not character.isprintable():
            return None
        bitmap = self.own(character)
        if bitmap is None or not 0 < bitmap.advance <= MAX_GLYPH_WIDTH:
            bitmap = default_font().glyphs.get(character)
        return None if bitmap is None else self._columns(bitmap)

    def _columns(self, bitmap: Bitmap) -> Glyph:
        """Ink that overhangs the advance widens the glyph, since the pet draws no overlap."""
        ink = bitmap.ink()
        left = min([0, *(x for x, _ in ink)])
        right = max([bitmap.advance, *(x + 1 for x, _ in ink)])
        columns = [0] * min(right - left, MAX_GLYPH_WIDTH)
        for x, y in ink:
            if x - left < len(columns) and 0 <= self.baseline + y < GLYPH_HEIGHT:
                columns[x - left] |= 1 << (self.baseline + y)
        return tuple(columns)


@cache
def default_font() -> BitmapFont:
    return read_bdf(Path(__file__).with_name("pebble.bdf"))


def load_font(folder: Path, choice: FontChoice | None) -> Font:
    default = default_font()
    if choice is None:
        return Font(default.ascent, _DEFAULT_LINE_PITCH, default.glyphs.get)

    def refusal(message: str) -> SourceError:
        return SourceError([Problem(folder / MANIFEST, "font.file", message)])

    path = folder / choice.file
    if not path.is_file():
        raise refusal(f"There is no file {path}. Put the font beside {MANIFEST}.")
    if path.stat().st_size > MAX_FONT_BYTES:
        raise refusal(f"{path} is over the limit of {MAX_FONT_BYTES:,} bytes. Use a subset of it.")
    own: Callable[[str], Bitmap | None]
    if path.suffix.lower() == ".bdf":
        bitmaps = read_bdf(path, MAX_FONT_BYTES)
        ascent, descent, own = bitmaps.ascent, bitmaps.descent, bitmaps.glyphs.get
    else:
        try:
            outlines = _OutlineFont(path, choice.size)
        except OSError as error:
            raise refusal(f"{path} is no font ({error}). Use a .bdf, .ttf or .otf file.") from error
        ascent, descent, own = *outlines.face.getmetrics(), outlines.bitmap

    # A short font leaves room above itself for the default font's accents.
    baseline = max(ascent, default.ascent)
    if baseline + descent > GLYPH_HEIGHT:
        raise refusal(
            f"This font is {baseline + descent} pixels tall, and the limit is {GLYPH_HEIGHT}. "
            "Use a smaller font or font.size."
        )
    return Font(baseline, choice.line_pitch or max(ascent + descent, _DEFAULT_LINE_PITCH), own)


class _OutlineFont:
    """Rasterised without anti-aliasing, and without the layout engine that only some hosts have."""

    def __init__(self, path: Path, size: int) -> None:
        basic = ImageFont.Layout.BASIC
        self.face = ImageFont.truetype(BytesIO(path.read_bytes()), size, layout_engine=basic)
        self._placeholder = self._draw(_NO_CHARACTER)

    def bitmap(self, character: str) -> Bitmap | None:
        drawn = self._draw(character)
        return None if drawn == self._placeholder else drawn

    def _draw(self, character: str) -> Bitmap:
        origin = GLYPH_HEIGHT
        canvas = Image.new("1", (3 * origin, 2 * origin))
        ImageDraw.Draw(canvas).text((origin, origin), character, 1, self.face, anchor="ls")
        advance = round(self.face.getlength(character, mode="1"))
        rows = (canvas.crop((0, y, canvas.width, y + 1)).tobytes() for y in range(canvas.height))
        return Bitmap(advance, -origin, -origin, tuple(rows))
