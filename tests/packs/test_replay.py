import json

import pytest

from deskpet.packs.locate import open_pack
from deskpet_firmware.brain.responder import Responder

FEED = {"seq": 8, "kind": "feed", "arousal": 50, "valence": 50}
MESSAGE = FEED | {"kind": "message"}
COMMIT = {"seq": 11, "kind": "commit", "situation": "fix.tiny.morning.failed.few", "name": "Sam"}


@pytest.fixture
def replay(deskpet, tmp_path):
    def run(events, *options):
        if not isinstance(events, bytes):
            events = "".join(json.dumps(event) + "\n" for event in events).encode()
        (tmp_path / "events.jsonl").write_bytes(events)
        return deskpet("replay", str(tmp_path / "events.jsonl"), *options)

    return run


def traces(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_kind_of_event_gets_its_trace(replay):
    events = [
        {"seq": 7, "kind": "touch", "spot": "head", "arousal": 20, "valence": 80},
        FEED,
        FEED,
        MESSAGE | {"seq": 9, "text": "Good night!"},
        MESSAGE | {"seq": 10, "text": "Good night!"},
        MESSAGE | {"seq": 11, "text": "not a good night"},
        COMMIT,
    ]
    touch, feed, again, rest, sound, neutral, commit = traces(replay(events, "--pack", "base"))
    assert (touch["table"], touch["spot"]) == ("base.touch", "head")
    assert (feed["table"], feed["index"]) == ("base.action", 8 % feed["count"])
    assert again["index"] == 9 % feed["count"]
    assert (rest["table"], rest["intent"], sound["table"]) == ("intent", "rest", "sound")
    assert (neutral["table"], neutral["intent"]) == ("base.action", "neutral")
    assert commit["reaction"] in commit["weights"]


def test_traces_replay_as_themselves(replay):
    responder = Responder(open_pack("duck"))
    commits = [responder.commit(seq, COMMIT["situation"], 77, "Zoë") for seq in range(20)]
    answers = [
        *commits[12:],  # a log that has lost its start
        responder.action(21, "play", "", 10, 50, ignored=True),
        responder.message(22, "rest", 10, 50, ignored=True),
        responder.message(25, "rest", 50, 50, may_speak=False),
        responder.message(30, "rest", 50, 50),
        responder.live_line(31, "Quite so.", 50, 50),
        responder.occasion(32, "cheer"),
    ]
    logged = [answer.trace for answer in answers]
    assert traces(replay(logged)) == logged


def test_a_running_pets_log_replays(replay, pet):
    for number, event in enumerate([{"kind": "feed"}, MESSAGE | {"text": "hello"}, COMMIT] * 2):
        pet.request("event", id=str(number), **event)
    logged = pet.request("log")["traces"]
    replayed = traces(replay(logged))
    assert len(replayed) == 6
    assert all(new.items() <= old.items() for new, old in zip(replayed, logged, strict=True))


def test_a_name_that_is_no_single_word_reads_as_friend(replay):
    events = [COMMIT | {"seq": seq} for seq in range(40)]
    unusable = traces(replay([event | {"name": "Sam Lee"} for event in events]))
    assert unusable == traces(replay([event | {"name": ""} for event in events]))


def test_a_file_as_windows_saves_it_gives_the_same_traces(replay):
    saved = f"\r\n{json.dumps(FEED)}\r\n \r\n{json.dumps(COMMIT)}".encode("utf-8-sig")
    assert traces(replay(saved)) == traces(replay([FEED, COMMIT]))


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ([], "not a JSON object"),
        ({"kind": "feed"}, "'seq' is missing"),
        (FEED | {"seq": 1 << 30}, "'seq' must be a whole number"),
        (FEED | {"arousal": 101}, "from 0 to 100"),
        (FEED | {"kind": "tickle"}, "one of greet"),
        (FEED | {"kind": "touch", "spot": "wing"}, "one of head"),
        (FEED | {"kind": "touch", "spto": "head"}, "write 'spot'"),
        (COMMIT | {"guesed": True}, "write 'guessed'"),
        (MESSAGE, "'text' is missing"),
        (MESSAGE | {"text": "a" * 70_000}, "over 65,536 characters"),
        (COMMIT | {"situation": "fix.big.morning.failed.few"}, "'big' is no size"),
        (COMMIT | {"history": ["dance"]}, "'history' must hold"),
        (COMMIT | {"recent": [70_000]}, "'recent' must hold"),
    ],
)
def test_a_bad_event_is_refused_by_its_line(replay, event, cause):
    result = replay([FEED, event])
    assert result.exit_code == 1
    assert "events.jsonl, line 2: " in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"), [(b"{seq: 1}", "line 1: this is not JSON"), (b"\xff\xfe{", "as UTF-8")]
)
def test_a_file_that_is_not_json_lines_is_refused(replay, content, cause):
    assert cause in replay(content).stderr
