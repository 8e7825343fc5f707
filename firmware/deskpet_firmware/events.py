"""Gives each event its number and its one answer, lets life feel it, and puts it on show."""

from .brain import policy, situation
from .brain.responder import NEUTRAL, Answer, Responder
from .brain.vocabulary import INTENTS, REACTIONS
from .pack.reader import Pack
from .show.presenter import Presenter
from .store import Store
from .trace_log import TraceLog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Trace = dict[str, Any]

_INTENT_CLIPS = ("greet", "happy", "cozy", "gentle_nudge")  # in the order of INTENTS


class _Listening:
    """A message whose answer waits for a line from the host."""

    def __init__(self, event_id: str, seq: int, arousal: int, valence: int) -> None:
        self.event_id = event_id
        self.seq = seq
        self.arousal = arousal
        self.valence = valence
        self.seconds_left = policy.LIVE_LINE_SECONDS


class Events:
    """Each method resolves first and changes life after, so a bad pack leaves nothing half done."""

    def __init__(self, store: Store, presenter: Presenter, pack: Pack) -> None:
        self._store = store
        self._presenter = presenter
        self.responder = Responder(pack)
        self.log = TraceLog()
        self.listening: _Listening | None = None
        self._speech_cooldown = 0

    def use_pack(self, pack: Pack) -> None:
        self.responder = Responder(pack)

    def stored_answer(self, event_id: str) -> "Trace | None":
        trace = self.log.find(event_id)
        state = self._store.state
        if trace is None and (answer := state.commits.answer_to(event_id)):
            seq, row, reaction, line = answer
            trace = {"seq": seq, "kind": "commit", "situation": situation.situation_of(row)}
            trace["reaction"] = REACTIONS[reaction]
            return Answer(trace, self.responder.commit_caption(line, state.life.owner)).trace
        return trace

    def action(self, event_id: str, kind: str, spot: str, shown: bool) -> "Trace":
        life = self._store.state.life
        seq = self._next_sequence()
        ignored = life.ignores(seq, kind)
        answer = self.responder.action(seq, kind, spot, life.arousal, life.valence, ignored)
        liked = life.experience(kind, spot, ignored)
        if ignored:
            clip = "ignore"
        elif kind == "touch":
            clip = (spot or "back") + ("_liked" if liked else "_disliked")
        else:
            clip = kind
        return self._conclude(event_id, answer, clip, shown)

    def commit(self, event_id: str, buckets: str, day: "int | None", shown: bool) -> "Trace":
        """Without a `day` this is a rehearsal: `buckets` includes nth, and nothing is counted."""
        state = self._store.state
        if day is not None:
            buckets += "." + situation.nth_bucket(state.commits.count_on(day) + 1)
        row = situation.row_of(buckets)
        seq = self._next_sequence()
        answer = self.responder.commit(seq, buckets, state.life.seed, state.life.owner)
        if day is not None:
            reaction = self.responder.reactions.last
            state.commits.count(day, event_id, [seq, row, reaction, answer.line_number])
            state.life.experience("commit", buckets, False)
            self._store.unsaved = True
        return self._conclude(event_id, answer, answer.trace["reaction"], shown)

    def cheer(self, event_id: str, shown: bool) -> "Trace":
        answer = self.responder.cheer(self._next_sequence())
        self._store.state.life.experience("cheer", "", False)
        return self._conclude(event_id, answer, "happy", shown)

    def message(self, event_id: str, text: str, live: bool, shown: bool) -> "Trace | None":
        """None if the pet now listens for a live line."""
        life, responder = self._store.state.life, self.responder
        seq = self._next_sequence()
        arousal, valence = life.arousal, life.valence
        ignored = life.ignores(seq, "message")
        intent = NEUTRAL if ignored else responder.intent_of(text)
        may_speak = not ignored and not self._speech_cooldown
        if live and may_speak and intent == NEUTRAL and not responder.takes_utterance(seq):
            life.experience("message", intent, False)
            self.listening = _Listening(event_id, seq, arousal, valence)
            self._presenter.manners.notice()
            self._presenter.play("listen", looping=True)
            return None
        answer = responder.message(seq, intent, arousal, valence, ignored, may_speak)
        life.experience("message", intent, ignored)
        return self._conclude_message(event_id, answer, shown)

    def stop_listening(self, text: str, reason: str) -> None:
        """Answer the waiting message: with `text` if it can be shown, else from the phrasebook."""
        waiting = self.listening
        if waiting is None:
            return
        answer = self.responder.live_line(waiting.seq, text, waiting.arousal, waiting.valence)
        if answer is None:
            answer = self.responder.message(waiting.seq, NEUTRAL, waiting.arousal, waiting.valence)
            answer.trace["live"] = "undrawable" if text else reason
        self.listening = None
        self._conclude_message(waiting.event_id, answer, True)

    def second(self) -> None:
        self.log.pack()
        if self._speech_cooldown:
            self._speech_cooldown -= 1
        if self.listening:
            self.listening.seconds_left -= 1
            if self.listening.seconds_left < 0:
                self.stop_listening("", "timeout")

    def _next_sequence(self) -> int:
        self.stop_listening("", "interrupted")
        return self._store.next_sequence()

    def _conclude_message(self, event_id: str, answer: Answer, shown: bool) -> "Trace":
        clip = "ignore" if answer.trace["ignored"] else "message"
        if answer.trace["table"] in ("sound", "model"):
            self._speech_cooldown = policy.SPEECH_COOLDOWN_SECONDS
            clip = "speak"
        elif answer.trace["intent"] != NEUTRAL:
            clip = _INTENT_CLIPS[INTENTS.index(answer.trace["intent"])]
        return self._conclude(event_id, answer, clip, shown)

    def _conclude(self, event_id: str, answer: Answer, clip: str, shown: bool) -> "Trace":
        if shown:
            self._presenter.manners.notice()
            self._presenter.stage.actor.reseed(answer.trace["seq"])
            self._presenter.play(clip, answer.caption)
        self.log.add(event_id, answer.trace)
        return answer.trace
