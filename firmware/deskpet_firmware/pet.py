"""The pet as a whole: its parts, and what it does as the seconds and minutes pass."""

from . import files
from .brain.dice import roll
from .brain.responder import moment_number
from .brain.vocabulary import MOMENTS, SPOTS, mood_cell
from .compat import const
from .events import Events
from .hardware.board import INPUTS, Board
from .pack.reader import PackError
from .pack.shelf import Shelf
from .pack.upload import Upload
from .problems import Problems
from .save import State
from .scenes.home import Home
from .show.presenter import Presenter
from .show.stage import NO_PROGRESS
from .store import Store

_MOMENT_GAP_SECONDS = const(2)
_IDLE_LINE_ODDS = const(9)  # one minute in so many
_SAVE_SOON_MINUTES = const(5)
_SAVE_ANYWAY_MINUTES = const(60)


class Pet:
    def __init__(self, board: Board, built_in: "bytes | str") -> None:
        folder = board.system.folder
        self.board = board
        self.problems = Problems(folder)
        if board.system.hung:
            self.problems.note("hang", "the pet froze, and the watchdog restarted it")
        self.store = Store(folder, self.problems, board.system.random_seed())
        self.shelf = Shelf(folder, built_in, self.problems)
        self.presenter = Presenter(board, self.shelf.built_in)
        self.presenter.open(Home(self.presenter, self.gesture))
        self.events = Events(self.store, self.presenter, self.shelf.built_in)
        self.upload: Upload | None = None
        self.uptime_minutes = 0
        self.hand_is_on = False  # or a gesture is still being read; kept by the loop
        self._draft_path = folder + "upload"
        self._seconds = self._calm_seconds = self._unsaved_minutes = 0
        files.remove(self._draft_path)
        self.use_pack(self.store.state.pack)

    def use_pack(self, name: str) -> None:
        self.shelf.use(name)
        self.store.state.pack = name
        self._take_up_pack()

    def reject_pack(self, error: PackError) -> None:
        self.shelf.reject_active(error)
        self._take_up_pack()

    def replace_state(self, state: State) -> None:
        """Become the pet of a backup."""
        state.sequence = max(state.sequence, self.store.state.sequence)
        self.events.stop_listening("", "interrupted")
        self.store.state = state
        self.use_pack(state.pack)

    def begin_upload(self, size: int) -> None:
        self.upload = Upload(self._draft_path, size)
        self.presenter.manners.notice()
        self.presenter.play("curious")
        self.presenter.stage.show_progress(0)

    def end_upload(self) -> None:
        if self.upload:
            self.upload.discard()
            self.upload = None
            self.presenter.stage.show_progress(NO_PROGRESS)

    def gesture(self, gesture: int) -> None:
        name = INPUTS[gesture]
        state = self.store.state
        if name == "quiet":
            state.settings.quiet = not state.settings.quiet
            state.life.unsaved = True
            self.presenter.play("cozy" if state.settings.quiet else "wake")
        elif name in SPOTS:
            self.events.action("", "touch", name, True)
        else:
            self.events.action("", name, "", True)
        self.reflect()

    def reflect(self) -> None:
        """Bring the show in line with the state."""
        state, manners = self.store.state, self.presenter.manners
        life = state.life
        manners.settings, manners.night, manners.asleep = state.settings, life.night, life.asleep
        self.presenter.stage.actor.rest(mood_cell(life.arousal, life.valence), life.asleep)

    def second(self) -> None:
        self.events.second()
        if self.upload:
            self.upload.seconds_left -= 1
            if self.upload.seconds_left < 0:
                self.end_upload()
        busy = self.presenter.scene.is_busy()
        self._calm_seconds = 0 if busy else min(self._calm_seconds + 1, _MOMENT_GAP_SECONDS)
        self._seconds = (self._seconds + 1) % 60
        if self._seconds == 0:
            self._minute()
        if self._calm_seconds and self._save_is_due():
            self._unsaved_minutes = 0
            self.store.save_or_note()
        elif self._calm_seconds == _MOMENT_GAP_SECONDS and not self.store.state.settings.quiet:
            self._show_moment(self.store.state.life.next_moment())
        self.reflect()
        self.presenter.second()

    def _minute(self) -> None:
        state = self.store.state
        life = state.life
        self.uptime_minutes += 1
        self._unsaved_minutes += 1
        life.tick(1)
        attended = self.presenter.level and not life.asleep and not state.settings.quiet
        if attended and self._calm_seconds and self._luck() % _IDLE_LINE_ODDS == 0:
            mood = mood_cell(life.arousal, life.valence)
            turn = self._luck() // _IDLE_LINE_ODDS
            self.presenter.play("", self.events.responder.idle_caption(mood, turn))
            self._calm_seconds = 0

    def _save_is_due(self) -> bool:
        changed = self.store.unsaved or self.store.state.life.unsaved
        patience = _SAVE_SOON_MINUTES if changed else _SAVE_ANYWAY_MINUTES
        return self._unsaved_minutes >= patience or self.store.reserve_is_low()

    def _show_moment(self, name: "str | None") -> None:
        if name:
            turn = self._luck()
            for entry in self.store.state.life.diary():  # tell the story that the diary tells
                if entry["moment"] in (name, "did_" + name):
                    turn = entry["pick"]
            caption = self.events.responder.moment_caption(name, turn)
            self.presenter.play(MOMENTS[moment_number(name)][1], caption)

    def _luck(self) -> int:
        state = self.store.state
        return roll(state.life.seed ^ state.sequence, self.uptime_minutes)

    def _take_up_pack(self) -> None:
        pack = self.shelf.active
        self.store.state.commits.use_pack(pack.checksum)
        self.events.use_pack(pack)
        self.presenter.use_pack(pack)
        self.reflect()
        self.presenter.apply_manners()
