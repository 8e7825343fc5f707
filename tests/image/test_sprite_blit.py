"""The image draws sprites in C, and must agree with the Python that everything else uses."""

import random
import zlib

import pytest

from deskpet.emulator.board import EmulatedBoard
from deskpet_firmware.pack.layout import MASKED, ORIGIN
from deskpet_firmware.show import paint
from support.image import image
from support.repl import RawRepl

pytestmark = pytest.mark.slow


def any_drawing(dice):
    width, height, masked = dice.randint(1, 24), dice.randint(1, 24), dice.randrange(2)
    header = (width, height + masked * MASKED, *(ORIGIN + dice.randint(-9, 9) for _ in "xy"))
    sprite = bytes(header) + dice.randbytes(width * ((height + 7) // 8) * (1 + masked))
    window = (dice.randrange(40), dice.randint(90, 128), dice.randrange(3), dice.randint(6, 8))
    return sprite, dice.randint(-20, 140), dice.randint(-20, 76), dice.randrange(2), bytes(window)


def test_the_image_draws_any_sprite_as_python_does():
    board = EmulatedBoard(image(), "pico")
    board.run_until(lambda: any(board.screen))
    repl = RawRepl(board)
    repl.run("from binascii import crc32; from sprite_blit import blit; screen = bytearray(1024)")
    screen, dice = bytearray(1024), random.Random(1)
    for _ in range(150):
        drawing = any_drawing(dice)
        paint.blit(screen, *drawing)
        assert repl.value(f"blit(screen, *{drawing!r}) or crc32(screen)") == zlib.crc32(screen)
    assert repl.value("__import__('sys').modules['deskpet_firmware.show.paint'].blit is blit")
