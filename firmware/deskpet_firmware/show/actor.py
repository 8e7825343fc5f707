"""Which step of which clip is on. Between clips the creature breathes, blinks and looks about."""

from ..brain.dice import SMALL_INT_MAX, roll
from ..brain.vocabulary import CLIPS, LATER_CLIPS, LOOKS, REQUIRED_CLIPS
from ..compat import const, micropython
from ..pack import layout
from ..pack.reader import Pack, PackError, offset_in

_AHEAD = const(0)
_ASIDE = const(1)
_UP = const(2)
_HALF = const(3)
_SHUT = const(4)

_NONE = const(-1)
_BLINK_FRAMES = const(4)  # half, shut, shut, half
_IDLE = layout.IDLES << 8  # clips go by their entry, as lists do
_CLIP = layout.CLIPS << 8
_SLEEP = _CLIP + CLIPS.index("sleep")


class Actor:
    """Nothing here allocates. `step` is the pack's record of the step on show."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._clip = bytearray(layout.CLIP_SIZE)
        self.step = bytearray(layout.STEP_SIZE)
        self.light = self.hertz = 0  # the step's cues: 0xRRGGBB, and a pitch or 0
        self._resting = _NONE  # the first of the five idles of the mood, or the sleep loop
        self._playing = self._loaded = _NONE
        self._looping = False
        self._position = self._frames_left = 0
        self.rest(0, False)
        self.reseed(0)

    def reseed(self, seed: int) -> None:
        """From here on, the same seed gives the same blinks and glances."""
        self._seed = seed
        self._rolls = 0
        self._gaze = _AHEAD
        self._until_gaze = self._between(40, 160)
        self._until_blink = self._between(20, 100)

    def rest(self, mood: int, asleep: bool) -> None:
        """What to do when no clip is playing."""
        resting = _SLEEP if asleep else _IDLE + mood * len(LOOKS)
        if resting != self._resting and self._playing == _NONE:
            self._rewind()
        self._resting = resting

    def play(self, clip: str, looping: bool) -> None:
        self._playing = self._entry_of(clip)
        self._looping = looping
        self._rewind()

    def glance(self) -> None:
        self._gaze = _UP
        self._until_gaze = 16
        self._until_blink = max(self._until_blink, 16)

    def is_playing(self) -> bool:
        return self._playing != _NONE

    @micropython.native
    def advance(self) -> bool:
        """Move on one frame; true if `step` was read anew."""
        self._frames_left -= 1
        stepped = self._frames_left <= 0
        if stepped:
            self._position += 1
            if self._position >= self._clip[layout.CLIP_COUNT]:
                self._position = 0
                if self._loaded == self._playing and not self._looping:
                    self._playing = _NONE
        clip = self._playing if self._playing != _NONE else self._idle_clip()
        if clip == self._loaded and not stepped:
            return False
        if clip != self._loaded:
            self._pack.record(clip >> 8, clip & 0xFF, self._clip)
            self._loaded = clip
        if self._position >= self._clip[layout.CLIP_COUNT]:
            raise PackError("a clip lacks a step")
        offset = offset_in(self._clip, layout.CLIP_STEPS) + self._position * layout.STEP_SIZE
        step = self.step
        self._pack.read(offset, step, layout.STEP_SIZE)
        self.light = (
            step[layout.STEP_RED] << 16 | step[layout.STEP_GREEN] << 8 | step[layout.STEP_BLUE]
        )
        self.hertz = step[layout.STEP_PITCH] * layout.HERTZ_A_PITCH
        if stepped:
            self._frames_left = step[layout.STEP_FRAMES]
        return True

    def _entry_of(self, clip: str) -> int:
        """That of the clip, or of the first of its stand-ins that the pack has."""
        while clip:
            number = CLIPS.index(clip)
            found = self._pack.find(layout.CLIPS, number, self._clip)
            if number < len(REQUIRED_CLIPS) or (found and self._clip[layout.CLIP_COUNT]):
                return _CLIP + number
            clip = LATER_CLIPS[number - len(REQUIRED_CLIPS)][1]
        return _NONE

    def _rewind(self) -> None:
        self._position = -1
        self._frames_left = 0
        self._loaded = _NONE

    def _idle_clip(self) -> int:
        if self._resting == _SLEEP:
            return _SLEEP
        self._until_gaze -= 1
        if self._until_gaze <= 0:
            away = self._gaze == _AHEAD
            self._gaze = self._between(_ASIDE, _UP) if away else _AHEAD
            self._until_gaze = self._between(14, 44) if away else self._between(60, 240)
        self._until_blink -= 1
        if self._until_blink >= _BLINK_FRAMES:
            return self._resting + self._gaze
        look = _SHUT if 0 < self._until_blink < _BLINK_FRAMES - 1 else _HALF
        if self._until_blink == 0:
            twice = self._between(0, 5) == 0
            self._until_blink = _BLINK_FRAMES + (3 if twice else self._between(40, 130))
        return self._resting + look

    def _between(self, low: int, high: int) -> int:
        self._rolls = self._rolls + 1 if self._rolls < SMALL_INT_MAX else 0
        return low + roll(self._seed, self._rolls) % (high - low + 1)
