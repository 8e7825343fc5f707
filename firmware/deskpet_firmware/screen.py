"""The shape of the screen buffer: ROWS rows of WIDTH column bytes, with bit 0 on top.

A viper function copies what it needs into a local first, with `int(WIDTH)`.
"""

from .compat import const

WIDTH = const(128)
HEIGHT = const(64)
ROWS = const(HEIGHT // 8)
SIZE = const(WIDTH * ROWS)
