"""Writes a sprite sheet and its JSON in the forms that Aseprite does."""

import json

from PIL import Image


def export_sheet(path, frames, tags=(), form="array", trim=False, padding=0, inner=0):
    """A tag is a name, its first and last frames, and a dict of any other keys."""
    width, height = frames[0].size
    step = width + 2 * inner + padding
    sheet = Image.new("RGBA", (padding + step * len(frames), height + 2 * (inner + padding)))
    cells = {}
    for at, frame in enumerate(frames):
        box = frame.getbbox() if trim else (0, 0, width, height)
        kept, x = frame.crop(box), padding + at * step
        sheet.paste(kept, (x + inner, padding + inner))
        cells[f"{path.stem} {at}.aseprite"] = {
            "frame": {
                "x": x,
                "y": padding,
                "w": kept.width + 2 * inner,
                "h": kept.height + 2 * inner,
            },
            "rotated": False,
            "trimmed": trim,
            "spriteSourceSize": {"x": box[0], "y": box[1], "w": kept.width, "h": kept.height},
            "sourceSize": {"w": width, "h": height},
            "duration": 100 * (at + 1),
        }
    listed = [{"filename": name, **cell} for name, cell in cells.items()]
    meta = {
        "image": path.name,
        "size": {"w": sheet.width, "h": sheet.height},
        "scale": "1",
        "frameTags": [
            {"name": name, "from": first, "to": last, "direction": "forward", **more}
            for name, first, last, more in tags
        ],
    }
    document = {"frames": cells if form == "hash" else listed, "meta": meta}
    sheet.save(path)
    path.with_suffix(".json").write_text(json.dumps(document, indent=1))
    return document
