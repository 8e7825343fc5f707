"""The shell as solids: a body that is open at the rear, and a lid that presses into it.

The body prints lying on its face and the lid on its outside, neither with supports.
"""

import struct

import numpy
from manifold3d import CrossSection, Manifold, OpType  # type: ignore[import-not-found]

from deskpet.body.sizes import Box, Sizes, around

_ROUND = 48  # segments to a circle
_BEVEL = 3
_EAR_DEPTH, _EAR_WALL = 22, 0.8  # thin enough to glow
_TAIL_LENGTH, _TAIL_RISE = 16, 13
_RECESS = 0.4  # marks out a pad
_RIB, _LIP = 1.6, 4


def solid(box: Box) -> Manifold:
    corner = (box.x[0], box.y[0], box.z[0])
    return Manifold.cube((box.x[1], box.y[1], box.z[1]) - numpy.array(corner)).translate(corner)


def _union(*solids: Manifold) -> Manifold:
    return Manifold.batch_boolean(solids, OpType.Add)


def _backwards(outline: CrossSection, front: float, rear: float) -> Manifold:
    """An outline in x and z, drawn out along y."""
    return outline.extrude(rear - front).rotate((90, 0, 0)).translate((0, rear, 0))


def _disc(x: float, z: float, radius: float) -> CrossSection:
    return CrossSection.circle(radius, _ROUND).translate((x, z))


def _lozenge(x: float, z: float, width: float, height: float) -> CrossSection:
    ends = around(x, width - height)
    return CrossSection.batch_hull([_disc(end, z, height / 2) for end in ends])


def _inset(outline: CrossSection, by: float) -> CrossSection:
    return outline.offset(-by)  # of a convex outline, so no corner needs rounding


def _bevelled(outline: CrossSection, rear: float) -> Manifold:
    face = _backwards(_inset(outline, _BEVEL / 2), 0, _BEVEL)
    return Manifold.batch_hull([face, _backwards(outline, _BEVEL, rear)])


class Shell:
    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes
        half, corner = sizes.width / 2, sizes.corner
        shoulders = [
            _disc(x, sizes.height - corner, corner) for x in around(0, 2 * (half - corner))
        ]
        hips = [_disc(x, 9, 9) for x in around(0, sizes.width - 18)]
        self._outline = CrossSection.batch_hull(shoulders + hips)
        self._hollow = _inset(self._outline, sizes.wall)
        self._ear_outlines = [
            CrossSection.batch_hull(
                [
                    _disc(side * (half - 14), sizes.height - 8, 11),
                    _disc(side * (half - 10), sizes.height + 11, 4),
                ]
            )
            for side in (-1, 1)
        ]

    def outside(self) -> Manifold:
        """The body before it is hollowed."""
        sizes = self.sizes
        ears = [_bevelled(outline, _EAR_DEPTH) for outline in self._ear_outlines]
        root = _backwards(_disc(0, sizes.height - 1, 1), sizes.depth - _TAIL_LENGTH, sizes.depth)
        tip = CrossSection.batch_hull([_disc(0, sizes.height + z, 7) for z in (-7, _TAIL_RISE - 7)])
        tail = Manifold.batch_hull([root, _backwards(tip, sizes.depth - 3, sizes.depth)])
        return _union(_bevelled(self._outline, sizes.depth), *ears, tail)

    def ears(self) -> Manifold:
        """The space inside them, which the LEDs light."""
        insides = (_inset(outline, _EAR_WALL) for outline in self._ear_outlines)
        return _union(*(_backwards(one, _BEVEL, _EAR_DEPTH - _EAR_WALL) for one in insides))

    def pads(self) -> dict[str, Manifold]:
        """The recess for each piece of copper tape."""
        sizes, top = self.sizes, self.sizes.height

        def on_roof(y: float, width: float, length: float) -> Manifold:
            outline = _lozenge(0, y, max(width, length), length)
            return outline.extrude(_RECESS).translate((0, 0, top - _RECESS))

        outside = self.outside()
        tail = outside - outside.translate((0, 0, -_RECESS))
        tail_from = sizes.depth - _TAIL_LENGTH + 4
        return {
            "head": on_roof(14, 22, 18),
            "back": on_roof((26 + tail_from - 6) / 2, 30, tail_from - 6 - 26),
            "belly": _backwards(_lozenge(0, 12, 28, 14), 0, _RECESS),
            "tail": tail ^ solid(Box((-5, 5), (tail_from, sizes.depth - 1), (top + 1, top + 99))),
        }

    def markings(self) -> Manifold:
        """Cheeks and feet, engraved in the face."""
        half, cheek = self.sizes.width / 2, self.sizes.window.z[0] - 1
        marks = [_lozenge(side * (half - 11), cheek, 9, 5.5) for side in (-1, 1)]
        marks += [_lozenge(side * (half - 12), 7, 11, 7) for side in (-1, 1)]
        return _union(*(_backwards(mark, 0, _RECESS) for mark in marks))

    def body(self) -> Manifold:
        sizes, pads = self.sizes, self.pads()
        cavity = _backwards(self._hollow, sizes.wall, sizes.depth + 1)
        holders = self._holders() ^ cavity
        cuts = [cavity, self.ears(), solid(sizes.window), self.markings(), *pads.values()]
        hollowed = self.outside() - _union(*cuts)
        return (hollowed + holders) - _union(*self.wire_holes().values(), self._plug_way())

    def lid(self) -> Manifold:
        sizes = self.sizes
        fit = _inset(self._hollow, sizes.clearance / 2)
        lip = _backwards(fit - _inset(fit, _RIB), sizes.depth - _LIP, sizes.depth)
        plate = _backwards(self._outline, sizes.depth, sizes.depth + sizes.wall)
        pico = sizes.parts["pico"].grown(_RIB + 2 * sizes.clearance, 0, 9)
        return (plate + (lip - solid(pico))) - self._plug_way()

    def wire_holes(self) -> dict[str, Manifold]:
        """Through each pad, to the inside."""
        holes = {}
        for name, pad in self.pads().items():
            _, _, low, _, rear, high = pad.bounding_box()
            if name == "belly":
                holes[name] = _backwards(_disc(0, low + 3, 1), -1, self.sizes.wall + 1)
            else:
                floor = self.sizes.height - self.sizes.wall - 1
                drill = Manifold.cylinder(high + 1 - floor, 1, 1, _ROUND // 4)
                holes[name] = drill.translate((0, rear - (7 if name == "tail" else 2), floor))
        return holes

    def _plug_way(self) -> Manifold:
        gap = self.sizes.clearance
        return solid(self.sizes.parts["plug"].grown(gap, gap, gap))

    def _holders(self) -> Manifold:
        """Ribs that run from the face, so that nothing overhangs in printing."""
        sizes, parts, gap = self.sizes, self.sizes.parts, self.sizes.clearance
        screen, leds, pico = parts["screen"], parts["leds"], parts["pico"]
        frame = screen.grown(_RIB + gap, 0, _RIB + gap)._replace(y=(0, sizes.wall + 2))
        bed = Box(pico.grown(_RIB + gap, 0, 0).x, (0, pico.y[1]), (0, pico.z[0] + 1.5))
        ledges = Box(around(0, sizes.width), (0, leds.y[1]), (leds.z[0] - _RIB, leds.z[0]))
        between = ledges._replace(x=(leds.x[0] + 5, leds.x[1] - 5))
        held = screen.grown(gap, 0, gap), pico.grown(gap, gap, 0)
        ribs = _union(solid(frame), solid(bed), solid(ledges) - solid(between))
        return ribs - _union(*map(solid, held))

    def printed(self) -> dict[str, Manifold]:
        """Each piece as it lies on the printer's bed."""
        lift = self.sizes.depth + self.sizes.wall
        return {
            "body": self.body().rotate((90, 0, 0)),
            "lid": self.lid().rotate((-90, 0, 0)).translate((0, 0, lift)),
        }


def stl(piece: Manifold) -> bytes:
    """Binary STL. Slicers work out the normals from the order of the corners."""
    mesh = piece.to_mesh()
    triangles = mesh.vert_properties[mesh.tri_verts, :3].astype("<f4")
    faces = (bytes(12) + triangle.tobytes() + bytes(2) for triangle in triangles)
    return struct.pack("<80sI", b"deskpet shell, in millimetres", len(triangles)) + b"".join(faces)
