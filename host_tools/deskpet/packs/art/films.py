"""The frames of the GIFs and tagged sheets that scripts play."""

from deskpet.packs.art.figure import Figure
from deskpet.packs.art.parts import Part, make_part
from deskpet.packs.art.rig import ScriptError
from deskpet.packs.importing.export import Export
from deskpet.packs.sources.art import ArtSource
from deskpet_firmware.pack.layout import STAGE_HEIGHT, STAGE_WIDTH


class Films:
    """Reads each file once. With a figure a frame is its body, and without, the whole stage."""

    def __init__(self, source: ArtSource, figure: Figure | None) -> None:
        self._source, self._figure = source, figure
        self._read: dict[str, tuple[Export, list[Part]]] = {}

    def frames(self, film: str) -> list[tuple[Part, float]]:
        """Of `hop.gif` or `frog.png:hop`, each with its milliseconds."""
        name, _, tag = film.partition(":")
        if name not in self._read:
            path = self._source.image_path(name)
            if path is None:
                raise ScriptError(f"There is no art/{name}. Add it.")
            if self._figure:
                self._read[name] = self._figure.film(path)
            else:
                export = Export(self._source, path)
                self._read[name] = export, _whole(export)
        export, parts = self._read[name]
        return [(parts[at], export.frames[at].milliseconds) for at in export.order(tag)]


def _whole(export: Export) -> list[Part]:
    width, height = export.size
    fitting = [n for n in export.scales if width <= n * STAGE_WIDTH and height <= n * STAGE_HEIGHT]
    if not fitting:
        raise ScriptError(
            f"{export.path.name} is {width}x{height}. Export it at {STAGE_WIDTH}x{STAGE_HEIGHT} "
            f"or smaller, or give its {export.setting('`scale`, or the `cell` of a sheet,')}."
        )
    scale = 1 if 1 in fitting else fitting[-1]
    export.check_ink(scale, stands_alone=True)
    frames = export.inked(scale)
    return [make_part(one, (one.width // 2, one.height), {}, outline=False) for one in frames]
