"""Warns of art that compiles, but is not what its artist meant."""

from deskpet.packs.art.figure_eyes import find_eyes
from deskpet.packs.art.parts import Part
from deskpet.packs.art.rig import Rig
from deskpet.packs.importing.export import Export
from deskpet.packs.importing.ink import is_unseen
from deskpet.packs.sources.art import ArtSource
from deskpet.parsing.problems import Findings, did_you_mean
from deskpet_firmware.pack.layout import STAGE_HEIGHT, STAGE_WIDTH


def warn_of_slips(source: ArtSource, rig: Rig, findings: Findings) -> None:
    for path in source.unused_images():
        cure = did_you_mean(path.name, (f"{name}.png" for name in source.sheets))
        if rig.figure:
            cure = f'Play it under [clips] in art.toml, as in happy = "{path.name}".'
        if path.parent.name == "home":
            cure = "Place it under [scenery] in colour_home.toml."
        if path.suffix.lower() == ".json":
            cure = "Give it the same name as its image."
        findings.warn(path, "", f"No sheet or clip uses this file. {cure}")
    for entry in source.unused_settings():
        cure = "Name the table after a file in art/, without its ending."
        findings.warn(entry.file, entry.key, f"No image that is used has this name. {cure}")
    for name, sheet in source.sheets.items():
        width, height = rig.cell_size(name)
        if not sheet.value.size and (width > STAGE_WIDTH or height > STAGE_HEIGHT):
            message = (
                f"Its image is {width}x{height}, and the stage {STAGE_WIDTH}x{STAGE_HEIGHT}. "
                f"Export it without scaling, or give the `size` of its cells, or its `scale` "
                f"under [images.{name}]."
            )
            findings.warn(source.own_file, sheet.key, message)
    parts = {layer: placing.part for layer, placing in rig.rest.items() if placing.part}
    if parts and not rig.figure:
        largest = max(parts, key=lambda layer: parts[layer].area)
        _check_body(source, largest, parts[largest])
    findings.warnings += source.warnings.values()


def _check_body(source: ArtSource, layer: str, part: Part) -> None:
    name = source.layers[layer].value.sheet or layer
    path = source.image_path(f"{name}.png", f"{name}.gif")
    if path is None or not source.is_own(path):
        return
    export = Export(source, path)
    lit, covers = (plane.crop(part.box).convert("L") for plane in (part.lit, part.covers))
    if is_unseen(lit, covers):
        amount = "Little" if lit.getbbox() else "Nothing"
        cure = export.setting('lit = "dark"')
        export.warn(f"{amount} of '{layer}' is lit. Draw in white, or put {cure}.")
    eyes = source.image_path("eyes.png", "eyes.gif")
    is_lent = eyes and not source.is_own(eyes) and source.layers[layer].inherited
    if is_lent and max(lit.size) <= STAGE_WIDTH and len(find_eyes(lit)) > 1:
        export.warn(
            "It seems to have eyes, and the base's face is drawn over them. To keep its own face, "
            "put [figure] in place of [sheets.body] in art.toml."
        )
