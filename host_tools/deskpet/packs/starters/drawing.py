"""Writes the art.toml of a new pack, from an artist's images or another product's pet."""

from collections import Counter
from collections.abc import Sequence
from math import floor, sqrt
from pathlib import Path
from statistics import median
from typing import Any

import tomlkit
from PIL import Image, ImageOps

from deskpet.packs.art.figure import Figure
from deskpet.packs.art.figure_reel import ROOM, zoom_to_fit
from deskpet.packs.importing import ink
from deskpet.packs.importing.character import Character
from deskpet.packs.importing.export import Export
from deskpet.packs.importing.names import role_of
from deskpet.packs.sources.art import ArtSource
from deskpet.packs.starters.casting import Film, cast, resting
from deskpet.packs.starters.images import write_images
from deskpet.storage.files import write_atomically
from deskpet_firmware.pack.layout import STAGE_WIDTH

_WITHIN_STAGE = ROOM[0] - 2, ROOM[1] - 1  # with a pixel to spare for rounding
_SAME_SCALE = 1.3  # how much larger or smaller a pose may make a creature seem
_MOST_OF_A_BLINK = 0.2  # the share of a head that changes
_A_SPECK = 20  # pixels, of a colour too rare to tell by
_HEADING = """\
# The pet is made from the images in art/ each time, so redraw them as you like.
# If one is read wrongly, the manual's page on drawings has the key that mends it.
"""


def write_art(folder: Path, base: Path, character: Character) -> tuple[list[str], dict[str, Any]]:
    """Returns what was made of its images, in sentences, and the keys for pack.toml."""
    (folder / "art").mkdir()
    source = ArtSource([base, folder])
    exports, notes = write_images(source, character)
    films = {film: export for export in exports for film in _films(export)}
    rest = resting(list(films))
    frames = [films[rest].cleared[at] for at in films[rest].order(rest.word.partition(":")[2])]

    table: dict[str, Any] = {"image": rest.word}
    usual = zoom_to_fit(films[rest].extent(frames[:1]))
    zoom, own_zooms = _zooms(exports, films[rest], usual)
    if zoom < usual:
        table["zoom"] = zoom
    if character.folder and len(frames) > 1:
        table["face"] = "own"
        if zoom < 1:  # among so much detail, other things would be taken for eyes
            table["eyes"] = []
            can_sleep = any(role_of(film.name) == "sleep" for film in films)
            if not can_sleep and (blink := _blink(frames)):
                table["blink"] = blink
    images = {
        one.path.stem: keys
        for one in exports
        if (keys := one.settings.model_dump(exclude_defaults=True) | own_zooms.get(one, {}))
    }
    document = {"figure": table} | ({"images": images} if images else {})
    figure = _figure(base, folder, document)

    def measured(film: Film) -> Film:
        left, _, right, _ = films[film].extent(films[film].cleared)
        return film._replace(
            width=round((right - left) * own_zooms.get(films[film], {}).get("zoom", zoom))
        )

    scripts, told = cast(source, [measured(film) for film in films])
    _write(folder, document | scripts)
    sentences = [*character.notes, *notes, _described(figure, table), *told]
    return sentences, {"spots": _spots(figure)} | _tint(frames[0])


def _write(folder: Path, document: dict[str, Any]) -> None:
    write_atomically(folder / "art.toml", (_HEADING + tomlkit.dumps(document)).encode())


def _figure(base: Path, folder: Path, document: dict[str, Any]) -> Figure:
    _write(folder, document)
    source = ArtSource([base, folder])
    assert source.figure
    return Figure(source, source.figure)


def _films(export: Export) -> list[Film]:
    def film(name: str, tag: str) -> Film:
        lengths = [export.frames[at].milliseconds for at in export.order(tag)]
        return Film(name, f"{export.path.name}:{tag}".rstrip(":"), len(lengths), sum(lengths))

    stem = export.path.stem
    if export.settings.cell:  # only the file has a name
        return [film(f"{stem}_{tag}", tag) for tag in export.tags or [""]]
    return [film(tag, tag) for tag in export.tags] or [film(stem, "")]


def _zooms(
    exports: Sequence[Export], rest: Export, usual: float
) -> tuple[float, dict[Export, dict[str, float]]]:
    """The figure's, at which every frame fits the stage, and those of images on other canvases."""
    alike = [one for one in exports if one.cleared[0].size == rest.cleared[0].size]
    zoom, own = min(usual, *map(_largest_zoom, alike)), {}
    for export in (one for one in exports if one not in alike):
        scale = _bulk(export) / _bulk(rest)
        matched = zoom if 1 / _SAME_SCALE < scale < _SAME_SCALE else _rounded_down(zoom / scale)
        if (fitting := min(matched, _largest_zoom(export))) != zoom:
            own[export] = {"zoom": fitting}
    return zoom, own


def _largest_zoom(export: Export) -> float:
    boxes = filter(None, (ink.drawn(image).getbbox() for image in export.cleared))
    return _rounded_down(min(zoom_to_fit(box, _WITHIN_STAGE) for box in boxes))


def _rounded_down(zoom: float) -> float:
    return min(floor(1000 * zoom) / 1000, 16)


def _bulk(export: Export) -> float:
    return sqrt(median(filter(None, (ink.count(ink.drawn(one)) for one in export.cleared))))


def _blink(frames: Sequence[Image.Image]) -> int | None:
    """The number of the frame whose head has lost most of some colours, as it does the eyes'."""
    heads = [_head_colours(frame) for frame in frames]
    usual = {colour: median(head[colour] for head in heads) for colour in heads[0]}

    def loss(head: Counter[Any]) -> float:
        lost = {colour: max(pixels - head[colour], 0) for colour, pixels in usual.items()}
        if sum(lost.values()) > _MOST_OF_A_BLINK * sum(usual.values()):
            return 0
        return sum(pixels**2 / (usual[colour] + _A_SPECK) for colour, pixels in lost.items())

    losses = [loss(head) for head in heads]
    return 1 + losses.index(max(losses)) if max(losses) > losses[0] else None


def _head_colours(frame: Image.Image) -> Counter[Any]:
    left, top, right, bottom = ink.drawn(frame).getbbox() or (0, 0, 0, 0)
    margin = (right - left) // 6
    head = frame.crop((left + margin, top, right - margin, top + (bottom - top) * 2 // 3))
    coarse = ImageOps.posterize(ink.solid(head).convert("RGB"), 3)
    return Counter({colour: pixels for pixels, colour in coarse.getcolors(512) or ()})


def _described(figure: Figure, table: dict[str, Any]) -> str:
    image = table["image"]
    if not figure.has_own_face:
        return f"{image} has no face, so it borrows a face and arms."
    if "blink" in table:
        return f"{image} keeps its own face. Its frame {table['blink']} is taken for shut eyes."
    if not figure.eyes:
        return f"{image} keeps its own face. To make it blink, give its `eyes` in art.toml."
    eyes = "an eye" if len(figure.eyes) == 1 else "two eyes"
    return f"{image} keeps its own face, with {eyes} to blink."


def _spots(figure: Figure) -> dict[str, list[int]]:
    """Where a touch screen finds each spot."""
    anchors = figure.sheets["body"]["rest"].anchors
    (width, height), (face_x, face_y) = figure.drawing.size, anchors["face"]
    if not figure.eyes:
        face_x = anchors["hat"][0]
    x, ground = STAGE_WIDTH // 2, ROOM[1]
    ahead = 1 if face_x >= -2 else -1
    return {
        "head": [x + face_x, ground + face_y - 4],
        "back": [x + ahead * width // (3 if abs(face_x) <= 2 else -4), ground - height // 2],
        "belly": [x, ground - height // 5],
        "tail": [x - ahead * width * 2 // 5, ground - height // 4],
    }


def _tint(image: Image.Image) -> dict[str, str]:
    """Its main colour at full brightness, for what a colour screen has only in 1 bit."""
    if not ink.has_colour(image):
        return {}
    colour = ink.main_colour(image)
    return {"tint": "#" + bytes(level * 255 // max(*colour, 1) for level in colour).hex()}
