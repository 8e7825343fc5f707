"""Shows the most urgent signal as a pose, a light, a mark and a label; and a burst's tally."""

from ..brain import policy
from ..brain.signals import STATES, Signals
from ..compat import const, micropython
from ..pack import layout, wrap
from ..pack.font import Font
from ..pack.reader import Pack
from ..screen import HEIGHT, WIDTH
from .presenter import Presenter

# Lights and marks are in the order of STATES. They are the same for every pack, even one that has
# no poses, so that a colour or a shape means one thing.
_LIGHTS = (0xFF30FF, 0xD00808, 0x08D018, 0x0018A0)
# fmt: off
_MARKS = (
    (
        0b001111100,
        0b011000110,
        0b011000110,
        0b000001100,
        0b000011000,
        0b000011000,
        0b000000000,
        0b000011000,
        0b000011000,
    ),
    (
        0b000111000,
        0b011111110,
        0b111111111,
        0b111111111,
        0b100010001,
        0b000010000,
        0b000010000,
        0b001010000,
        0b001110000,
    ),
    (
        0b000000000,
        0b000000011,
        0b000000111,
        0b000001110,
        0b110011100,
        0b111111000,
        0b011110000,
        0b001100000,
        0b000000000,
    ),
    (
        0b011111110,
        0b001000100,
        0b001111100,
        0b000111000,
        0b000010000,
        0b000101000,
        0b001010100,
        0b001111100,
        0b011111110,
    ),
)
# fmt: on
_MARK_SIDE = const(9)
_POSES = ("signal_waiting", "signal_failed", "signal_done")
_WORKING = ("signal_working", "signal_working_more", "signal_working_most")
_DRIFT = const(2)  # the stage moves its marks this far right and down
_LABEL_LEFT = const(71)
_LABEL_ROWS = const(5)
_BESIDE_QUIET = const(10)  # the mark of quiet mode has the corner
_MOST_TALLIED = const(999)


def _picture(state: str, scale: int) -> bytearray:
    """A mark on a dark square that is one pixel wider all round."""
    rows = _MARKS[STATES.index(state)]
    inner = _MARK_SIDE * scale
    side, column_bytes = inner + 2, (inner + 9) // 8
    picture = bytearray((side, layout.MASKED + side, layout.ORIGIN, layout.ORIGIN))
    picture += bytes(column_bytes)
    for x in range(inner):
        column = 0
        for y in range(_MARK_SIDE):
            if rows[y] >> (_MARK_SIDE - 1 - x // scale) & 1:
                column |= ((1 << scale) - 1) << (1 + y * scale)
        picture += column.to_bytes(column_bytes, "little")
    return picture + bytes(column_bytes) + ((1 << side) - 1).to_bytes(column_bytes, "little") * side


class SignalShow:
    """Made anew with each stage. While nothing changes, it does not allocate."""

    def __init__(self, presenter: Presenter, pack: Pack) -> None:
        self._presenter = presenter
        self._stage = presenter.stage
        self._font = Font(pack)
        self._pitch = pack.line_pitch
        self._state: str | None = None
        self._acted = False
        self._label = ""
        self._tally = 0
        self.pose = ""
        presenter.signal_light = presenter.blank_light = 0

    @micropython.native
    def show(self, signals: Signals, quiet: bool) -> None:
        """`done` and `failed` are acted out for a while. Then the pet goes back to what it did."""
        state = signals.state()
        if state is None and self._state is None:
            return
        top = signals.held[0] if signals.held else None
        acted = state is not None and not quiet
        if top and top.state in ("done", "failed"):
            acted = acted and top.seconds_shown < policy.SIGNAL_POSE_SECONDS
        jobs = 0 if quiet else min(signals.jobs(), len(_WORKING))
        pose = _WORKING[jobs - 1] if jobs else ""
        if state and acted and state != "working":
            pose = _POSES[STATES.index(state)]
        label = top.label if top and acted else ""
        changed = state != self._state or acted != self._acted
        if changed or pose != self.pose or label != self._label:
            self._state, self._acted, self.pose, self._label = state, acted, pose, label
            self._put_up()

    def show_tally(self, tally: int, quiet: bool) -> None:
        if tally != self._tally:
            self._tally = tally
            picture = self._font.picture(f"+{min(tally, _MOST_TALLIED)}") if tally else None
            self._stage.mark("tally", picture, _BESIDE_QUIET if quiet else 0)
            if not self._stage.actor.is_playing():  # extra frames would hurry the clip
                self._presenter.urgent = True

    def wants_attention(self) -> bool:
        """While it does, the pet starts nothing of its own."""
        return self.pose in _POSES

    def _put_up(self) -> None:
        presenter, stage, state = self._presenter, self._stage, self._state
        stage.actor.hold(self.pose)
        stage.keep_bare(self.wants_attention())
        presenter.signal_light = _LIGHTS[STATES.index(state)] if state else 0
        presenter.blank_light = presenter.signal_light if state == "waiting" else 0
        mark = None
        if state and not self._acted:
            mark = _picture(state, 1)
        elif state and not stage.actor.has(self.pose):
            mark = _picture(state, 2)  # an older pack's stand-in does not say it by itself
        side = mark[0] if mark else 0
        stage.mark("signal", mark, WIDTH - _DRIFT - side)
        self._write_label(side)
        presenter.apply_manners()

    def _write_label(self, highest: int) -> None:
        font, pitch = self._font, self._pitch
        label = "".join(letter for letter in self._label if font.can_draw(letter)).strip()
        rows = wrap.rows_of(wrap.fit(label, font.advance)[0]) if label else []
        rows = rows[: min(_LABEL_ROWS, (HEIGHT - _DRIFT - highest) // pitch)]
        top = max(highest, (HEIGHT - _DRIFT - len(rows) * pitch) // 2)
        self._stage.keep_aside(bool(rows))
        for at in range(_LABEL_ROWS):
            picture = font.picture(rows[at]) if at < len(rows) else None
            self._stage.mark(f"label{at}", picture, _LABEL_LEFT, top + at * pitch)
