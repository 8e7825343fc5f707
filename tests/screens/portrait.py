"""Draws the finished pet in its printed shell, beside a cut through it that shows the parts."""

import tempfile
from pathlib import Path

import numpy
from manifold3d import Manifold, OpType
from PIL import Image

from deskpet.body.shell import Shell, solid, stl
from deskpet.body.sizes import Box, Sizes
from deskpet.packs.locate import pack_bytes
from deskpet.sim.virtual import VirtualPet
from deskpet.storage.places import BOARDS

SHELL, COPPER, BLUSH, GLOW = (250, 244, 228), (214, 132, 74), (246, 170, 165), (255, 205, 110)
PARTS = {
    "screen": (40, 70, 140),
    "leds": (250, 200, 60),
    "pico": (43, 130, 70),
    "plug": (70, 70, 78),
    "mpr121": (90, 120, 220),
    "piezo": (30, 30, 30),
}
SIDE, SCALE, OVERSAMPLE = 560, 4.9, 2
PIXEL = 0.17  # millimetres, on a 0.96 inch panel


def lit_pixels(window):
    with tempfile.TemporaryDirectory() as folder:
        pet = VirtualPet(Path(folder), pack_bytes("cat"), seed=1)
        pet.request("event", id="a", kind="feed")
        pet.run(30_000)
        pet.request("event", id="b", kind="greet")
        pet.run(1300)
    top = sum(window.z) / 2 + 32 * PIXEL
    dot = solid(Box((0, PIXEL), (0.9, 1), (0, PIXEL)))
    return Manifold.batch_boolean(
        [
            dot.translate(((x - 64) * PIXEL, 0, top - y * PIXEL))
            for x in range(128)
            for y in range(64)
            if pet.screen[y // 8 * 128 + x] >> y % 8 & 1
        ],
        OpType.Add,
    )


def view(solids, turn, tilt=20):
    """A z-buffered drawing of (solid, colour, whether it shines)."""
    side = SIDE * OVERSAMPLE
    picture, nearest = numpy.full((side, side, 3), (226, 232, 238.0)), numpy.full((side, side), 1e9)
    light = numpy.array([-0.35, -0.75, 0.56])
    for piece, colour, shines in solids:
        mesh = piece.translate((0, -34, -34)).rotate((0, 0, turn)).rotate((tilt, 0, 0)).to_mesh()
        for corners in mesh.vert_properties[mesh.tri_verts, :3].astype(float):
            normal = numpy.cross(corners[1] - corners[0], corners[2] - corners[0])
            if normal[1] < -1e-9:
                shade = 0.62 + 0.4 * normal @ light / numpy.linalg.norm(normal)
                paint = numpy.array(colour) * (0.8 + shade / 5 if shines else shade)
                fill(picture, nearest, corners, paint)
    image = Image.fromarray(picture.clip(0, 255).astype("uint8"))
    return image.resize((SIDE, SIDE), Image.Resampling.LANCZOS)


def fill(picture, nearest, corners, paint):
    side = len(nearest)
    flat = corners[:, ::2] * (1, -1) * SCALE * OVERSAMPLE + side / 2
    left, top = flat.min(0).clip(0, side).astype(int)
    right, bottom = (flat.max(0) + 1).clip(0, side).astype(int)
    y, x = numpy.mgrid[top:bottom, left:right]
    to_weights = numpy.linalg.inv(numpy.column_stack([flat, numpy.ones(3)]))
    weights = numpy.dstack([x, y, numpy.ones(x.shape)]) @ to_weights
    depth = weights @ corners[:, 1]
    seen = (weights.min(2) >= -1e-6) & (depth < nearest[top:bottom, left:right])
    nearest[top:bottom, left:right][seen] = depth[seen]
    picture[top:bottom, left:right][seen] = paint


def main():
    sizes = Sizes()
    shell = Shell(sizes)
    body, lid = shell.body(), shell.lid()
    tips = solid(Box((-99, 99), (-1, 30), (sizes.height + 0.01, 99)))
    pads = [(pad, COPPER, False) for pad in shell.pads().values()]
    finished = [
        (body - tips, SHELL, False),
        (body ^ tips, GLOW, True),
        (lid, SHELL, False),
        (shell.markings(), BLUSH, False),
        (solid(sizes.window._replace(y=(1, 2))), (12, 14, 20), True),
        (lit_pixels(sizes.window), (215, 240, 255), True),
        *pads,
    ]
    kept = solid(Box((-99, 12), (-9, 99), (-9, 99)))
    opened = [((body + lid) ^ kept, SHELL, False)]
    opened += [(pad ^ kept, colour, shines) for pad, colour, shines in pads]
    opened += [(solid(box), PARTS[name], False) for name, box in sizes.parts.items()]
    sheet = Image.new("RGB", (2 * SIDE, SIDE))
    sheet.paste(view(finished, -24))
    sheet.paste(view(opened, -100, 14), (SIDE, 0))
    sheet.quantize(128, dither=Image.Dither.NONE).save(BOARDS / "pico" / "shell.png")
    for name, piece in shell.printed().items():
        (BOARDS / "pico" / f"shell-{name}.stl").write_bytes(stl(piece))


if __name__ == "__main__":
    main()
