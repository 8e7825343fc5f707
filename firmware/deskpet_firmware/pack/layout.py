"""Where everything lies in a compiled pack. All numbers are little-endian.

The header and a directory of tables come first. Tables of fixed-size records, and the data that
those point to, may lie anywhere after that and may share bytes. Offsets are absolute, so fetching a
record is one seek and one read, however large the pack.
"""

from ..compat import const
from ..screen import HEIGHT

MAGIC = b"DPAK"
FORMAT = const(1)
MAX_PACK_BYTES = const(393216)

# Magic, format, file size, and the CRC-32 of all that follows these 14 bytes.
HEADER = "<4sHII"
HEADER_SIZE = const(14)
# Then one of these for each table, in the order below: offset, number of records.
TABLE_ENTRY = "<II"
TABLE_ENTRY_SIZE = const(8)

# Records are bytes: one JSON object with name, language, friend and line_pitch.
ABOUT = const(0)
MAX_ABOUT_BYTES = const(512)

# A list of phrases: first line, count, position in vocabulary.TABLES, guard slot.
# The fallback is already resolved. Entries that share their lines share a guard slot, which is
# the number of the first of them. A list without lines has count 0.
LISTS = const(1)
LIST = "<HBBB"
LIST_SIZE = const(5)
MAX_LIST_LINES = const(255)
SPOT_LISTS = const(0)  # + spot * 9 + mood
ACTION_LISTS = const(36)  # + action * 9 + mood
GENERIC_LISTS = const(90)  # + mood
GUARDED_LISTS = const(99)
INTENT_LISTS = const(99)  # + intent * 3 + valence band
UTTERANCE_LIST = const(111)
MOMENT_LISTS = const(112)  # + moment

# A line: offset, bytes, pixel width of its widest row. The UTF-8 text is as `wrap.fit` returns it,
# except that a line with the name slot is stored as written, with width 0.
LINES = const(2)
LINE = "<IBB"
LINE_SIZE = const(6)
MAX_LINES = const(65535)
NAME_SLOT = "{name}"

# A commit situation: three times a reaction, its weight, and its pool of lines.
ROWS = const(3)
ROW = "<BBHBBHBBH"
ROW_SIZE = const(12)

# The lines that are true in a row: offset, count. Pool n + 1 is pool n without the lines that have
# the name slot, so rows refer to even pools. At the offset lie count + RECENT_LINES line numbers
# (16 bits each) that go round the pool in source order, so that one read covers any detour.
POOLS = const(4)
POOL = "<IH"
POOL_SIZE = const(6)
RECENT_LINES = const(8)

# Keys sorted by their UTF-8 bytes: offset, bytes, value.
KEY = "<IHB"
KEY_SIZE = const(7)
PHRASES = const(5)  # a normalised message; the value is its intent
BARRED_NAMES = const(6)  # lower-case names that would make a line break the hard rules; value 0

# A clip: offset, number of steps. First mood * 5 + look for the idles, then vocabulary.CLIPS.
CLIPS = const(7)
CLIP = "<IB"
CLIP_SIZE = const(5)
IDLE_CLIPS = const(45)
# A step: picture offset, picture bytes, frames it lasts, red, green, blue, pitch in 16 Hz or 0.
STEP = "<IHBBBBB"
STEP_SIZE = const(11)
FRAME_MS = const(50)

# A picture is eight rows of STAGE_WIDTH column bytes (bit 0 on top), run-length coded: a byte
# n < 128 is followed by n + 1 bytes to copy, and a byte n >= 128 by one to repeat n - 126 times.
STAGE_WIDTH = const(68)
STAGE_HEIGHT = HEIGHT
MAX_PICTURE_BYTES = const(640)

# Glyphs sorted by code point, starting with all of 32-126: code point, offset, advance.
# At the offset lie `advance` columns of 16 bits (bit 0 on top), letter spacing included.
GLYPHS = const(8)
GLYPH = "<IIB"
GLYPH_SIZE = const(9)
MAX_GLYPH_WIDTH = const(16)

TABLE_COUNT = const(9)
