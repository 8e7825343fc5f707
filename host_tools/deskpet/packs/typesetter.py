"""Wraps lines as the pet shows them, proving that each can be drawn and fits one page."""

from pathlib import Path
from unicodedata import east_asian_width

from deskpet.packs.content import Caption
from deskpet.packs.font import Font, Glyph, default_font
from deskpet.parsing.problems import Findings
from deskpet_firmware.pack import wrap

_MAX_CAPTION_BYTES = 255


class Typesetter:
    """Gathers in `glyphs` all that the pack must carry: the default set, and what its lines use."""

    def __init__(self, font: Font, findings: Findings) -> None:
        self.glyphs: dict[str, Glyph] = {}
        self._font = font
        self._findings = findings
        self._gather("".join(default_font().glyphs))

    def require(self, file: Path, key: str, text: str) -> bool:
        """Whether the text can be drawn; if not, that is reported."""
        missing = self._gather(text)
        if missing:
            named = ", ".join(f"'{c}' (U+{ord(c):04X})" for c in missing[:5])
            cure = "Reword it, or name a font that has it under [font] in pack.toml."
            self._findings.error(file, key, f"The font cannot draw {named}. {cure}")
        return not missing

    def set(self, file: Path, key: str, line: str) -> Caption:
        if not self.require(file, key, line):
            return Caption(line, 0)
        text, width = wrap.fit(line, lambda character: len(self.glyphs[character]))
        rows = wrap.rows_of(text)
        shown = " / ".join(rows)
        page = wrap.PAGE_HEIGHT // self._font.line_pitch
        if len(rows) > page:
            message = f"'{shown}' takes {len(rows)} rows, and the screen has {page}. Shorten it."
            self._findings.error(file, key, message)
        elif len(text.encode()) > _MAX_CAPTION_BYTES:
            message = f"This line is over {_MAX_CAPTION_BYTES} bytes of UTF-8. Shorten it."
            self._findings.error(file, key, message)
        elif wrap.WORD_BREAK in text and not self._breaks_anywhere(text):
            self._findings.warn(file, key, f"A word is split: '{shown}'. Use a shorter one.")
        return Caption(text, width)

    def _gather(self, text: str) -> list[str]:
        """Takes the text's glyphs from the font, and returns the characters that it lacks."""
        for character in set(text).difference(self.glyphs):
            if (glyph := self._font.glyph(character)) is not None:
                self.glyphs[character] = glyph
        return sorted(set(text).difference(self.glyphs))

    @staticmethod
    def _breaks_anywhere(text: str) -> bool:
        """Chinese and Japanese have no spaces, so a break between characters is no fault."""
        return any(east_asian_width(character) == "W" for character in text)
