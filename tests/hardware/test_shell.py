"""The bodies, measured against what goes in them."""

import re
import struct
from itertools import combinations

import numpy
import pytest

from deskpet.body.shell import Shell, solid
from deskpet.body.sizes import SCREENS, Box, Sizes
from deskpet.storage.places import BOARDS

TOUCHING = 0.001  # cubic millimetres
PICO_WITH_SOCKET = 52.3
SIZES = [
    Sizes(),
    Sizes(screen=SCREENS["1.3"], wall=2.4, clearance=0.5),
    Sizes(clearance=0.1),
]


def collisions(sizes):
    shell = Shell(sizes)
    solids = {name: solid(box) for name, box in sizes.parts.items()}
    solids |= {"body": shell.body(), "lid": shell.lid()}
    return [
        (one, other)
        for one, other in combinations(solids, 2)
        if (solids[one] ^ solids[other]).volume() > TOUCHING
    ]


@pytest.mark.parametrize("sizes", SIZES)
def test_every_part_and_the_plug_have_room(sizes):
    assert collisions(sizes) == []
    outside = Shell(sizes).outside()
    for name, box in sizes.parts.items():
        assert name == "plug" or (solid(box) - outside).volume() < TOUCHING, name


def test_a_shell_that_is_too_small_is_found_out():
    assert ("pico", "body") in collisions(Sizes(depth=52))
    assert ("leds", "body") in collisions(Sizes(width=56))


@pytest.mark.parametrize("sizes", SIZES)
def test_each_piece_is_whole_and_lies_on_the_bed(sizes):
    for piece in Shell(sizes).printed().values():
        assert len([part for part in piece.decompose() if abs(part.volume()) > TOUCHING]) == 1
        assert piece.bounding_box()[2] == pytest.approx(0, abs=1e-6)
        assert piece.slice(0.1).area() > 2000


@pytest.mark.parametrize("sizes", SIZES)
def test_each_pad_has_a_fingertips_room_and_a_free_way_in_for_its_wire(sizes):
    shell = Shell(sizes)
    pads, holes = shell.pads(), shell.wire_holes()
    assert list(pads) == ["head", "back", "belly", "tail"]
    for name, pad in pads.items():
        assert pad.surface_area() / 2 > 100 and (pad ^ holes[name]).volume() > TOUCHING
        assert all((holes[name] ^ solid(box)).volume() < TOUCHING for box in sizes.parts.values())
    assert all(one.min_gap(other, 9) > 2.5 for one, other in combinations(pads.values(), 2))


def test_the_leds_shine_straight_into_both_ears():
    sizes = Sizes()
    body, leds = Shell(sizes).body(), sizes.parts["leds"]
    for x in ((-24, -20), (20, 24)):
        beam = Box(x, leds.y, (leds.z[1], sizes.height + 8))
        assert (solid(beam) ^ body).volume() < TOUCHING
        assert (solid(beam._replace(z=(leds.z[1], 99))) ^ body).volume() < 4 * 11 * 1.5


def volume_in(path):
    data = path.read_bytes()
    corners = numpy.array(list(struct.iter_unpack("<12x9f2x", data[84:]))).reshape(-1, 3, 3)
    assert len(corners) == int.from_bytes(data[80:84], "little")
    return numpy.linalg.det(corners).sum() / 6


def test_the_command_writes_the_shipped_files(deskpet, tmp_path):
    assert deskpet("firmware", "shell", "-o", tmp_path / "new").exit_code == 0
    for name, piece in Shell(Sizes()).printed().items():
        for folder in (tmp_path / "new", BOARDS / "pico"):
            volume = volume_in(folder / f"shell-{name}.stl")
            assert volume == pytest.approx(piece.volume(), rel=1e-4), "run `make screens`"


def test_a_pico_fits_on_the_cards_floor():
    card = (BOARDS / "body.svg").read_text(encoding="utf-8")
    sides = re.search(r'id="floor".* d="M\d+ \d+h(\d+)v(\d+)', card).groups()
    assert min(map(int, sides)) > PICO_WITH_SOCKET + 2
