from itertools import count

import pytest

from deskpet.link import PetRefused

IDS = (f"e{number}" for number in count())


def send(pet, kind, **fields):
    return pet.request("event", **{"id": next(IDS), "kind": kind, **fields})


def commit(pet, day=100, **fields):
    return send(pet, "commit", situation="fix.tiny.morning.none", day=day, **fields)


def nth(reply):
    return reply["trace"]["situation"].split(".")[-1]


def test_events_are_numbered_in_order(pet):
    assert [send(pet, "feed")["trace"]["seq"] for _ in range(3)] == [1, 2, 3]


@pytest.mark.parametrize("events", [0, 1, 300])
def test_losing_power_never_repeats_a_number(pet, events):
    used = [send(pet, "play")["trace"]["seq"] for _ in range(events + 1)]
    pet.restart()
    assert send(pet, "play")["trace"]["seq"] > max(used)


def test_a_resent_event_gets_its_stored_answer_and_changes_nothing(pet):
    first = send(pet, "touch", spot="head", id="same")
    before = pet.request("backup")["state"]
    again = send(pet, "touch", spot="head", id="same")
    assert (again["trace"], again["repeat"]) == (first["trace"], True)
    assert pet.request("backup")["state"] == before


def test_a_saved_commit_keeps_its_answer_through_a_restart(pet):
    first = commit(pet, id="kept")["trace"]
    pet.request("save")
    pet.restart()
    again = commit(pet, id="kept")
    assert again["repeat"]
    assert again["trace"] == {key: first[key] for key in again["trace"]}
    assert {"seq", "situation", "reaction", "line"} <= set(again["trace"])
    assert pet.request("status")["commits"] == 1


def test_an_unsaved_commit_counts_once_when_resent_after_a_restart(pet):
    boot = commit(pet, id="lost")["boot"]
    pet.restart()
    again = commit(pet, id="lost")
    assert again["boot"] != boot
    assert (nth(again), pet.request("status")["commits"]) == ("first", 1)


def test_each_day_has_its_own_count(pet):
    assert [nth(commit(pet)) for _ in range(6)] == ["first", "few", "few", "few", "few", "many"]
    assert nth(commit(pet, day=101)) == "first"
    assert nth(commit(pet, day=100)) == "many"
    assert nth(commit(pet, day=101)) == "few"


def test_a_rehearsal_is_answered_but_not_counted(pet):
    assert nth(send(pet, "commit", situation="docs.huge.evening.none.many")) == "many"
    assert pet.request("status")["commits"] == 0


def test_a_silent_event_is_counted_but_not_shown(pet):
    commit(pet, silent=True)
    assert pet.request("status")["commits"] == 1
    assert not pet.loop.pet.presenter.stage.is_busy()


def test_the_first_frame_is_out_before_life_feels_the_event(pet, monkeypatch):
    life, before, screens = pet.loop.pet.life, pet.screen, []
    monkeypatch.setattr(life, "experience", lambda *_: screens.append(pet.screen))
    commit(pet)
    assert screens == [pet.screen] != [before]


@pytest.mark.slow
def test_a_sound_starts_the_speech_cooldown(pet):
    def tables():
        return [send(pet, "message", text="hm")["trace"]["table"] for _ in range(5)]

    assert tables().count("sound") == 1
    pet.run(290_000)
    assert "sound" not in tables()
    pet.run(11_000)
    assert "sound" in tables()


def test_the_log_holds_the_latest_traces_oldest_first(pet):
    for _ in range(50):
        send(pet, "greet")
    numbers, skip = [], 0
    while (page := pet.request("log", skip=skip))["traces"]:
        numbers += [trace["seq"] for trace in page["traces"]]
        skip = page["next"]
    assert numbers == list(range(11, 51))


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"kind": "tickle"}, "kind"),
        ({"kind": "touch", "spot": "wing"}, "spot"),
        ({"kind": "message", "text": "x" * 201}, "200"),
        ({"kind": "commit", "situation": "fix.big.morning.none", "day": 1}, "big"),
        ({"kind": "commit", "situation": "fix.tiny.morning.none"}, "day"),
        ({"kind": "feed", "id": ""}, "id"),
    ],
)
def test_a_bad_event_is_refused_and_takes_no_number(pet, fields, named):
    with pytest.raises(PetRefused, match=named):
        send(pet, **fields)
    assert pet.request("status")["seq"] == 1


class TestLiveLines:
    def offer(self, pet, text="the weather"):
        return send(pet, "message", text=text, live=True, id="live")

    def test_a_line_in_time_is_the_answer_and_starts_the_cooldown(self, pet):
        assert self.offer(pet)["listening"]["context"]["species"] == "duck"
        trace = pet.request("line", id="live", text="Damp, I hope.")["trace"]
        assert (trace["table"], trace["line"]) == ("model", "Damp, I hope.")
        assert "trace" in send(pet, "message", text="more", live=True)

    def test_a_silent_message_shows_neither_the_wait_nor_the_line(self, pet):
        stage = pet.loop.pet.presenter.stage
        assert "listening" in send(pet, "message", text="hm", live=True, silent=True, id="live")
        assert not stage.is_busy()
        assert pet.request("line", id="live", text="Hm.")["trace"]["line"] == "Hm."
        assert not stage.is_busy()

    def test_a_known_phrase_needs_no_model(self, pet):
        assert self.offer(pet, "good night")["trace"]["table"] == "intent"

    def test_the_pet_answers_for_itself_once_when_no_line_comes(self, pet):
        pet.run(self.offer(pet)["listening"]["seconds"] * 1000 + 2000)
        late = pet.request("line", id="live", text="Too late.")["trace"]
        assert (late["live"], late["table"][-6:]) == ("timeout", "action")
        assert len(pet.request("log")["traces"]) == 1

    def test_a_line_it_cannot_draw_is_refused(self, pet):
        self.offer(pet)
        assert pet.request("line", id="live", text="鴨")["trace"]["live"] == "undrawable"

    def test_another_event_ends_the_wait(self, pet):
        self.offer(pet)
        send(pet, "feed")
        first, second = pet.request("log")["traces"]
        assert (first["live"], second["kind"]) == ("interrupted", "feed")
