from collections import Counter
from itertools import pairwise

import pytest

from deskpet_firmware.brain.responder import Responder
from deskpet_firmware.brain.situation import ROW_COUNT, situation_of

SITUATION = "feat.medium.afternoon.passed.few"


def draw(pack, seq=1, history=(), situation=SITUATION, seed=7, name=""):
    responder = Responder(pack)
    responder.reactions.pin_history(list(history))
    return responder.commit(seq, situation, seed, name).trace


def test_draws_follow_the_weights(pack):
    weights = draw(pack)["weights"]
    drawn = Counter(draw(pack, seq)["reaction"] for seq in range(4000))
    assert sum(weights.values()) == 100
    assert {name: count / 40 for name, count in drawn.items()} == pytest.approx(weights, abs=2.5)


def test_recent_reactions_are_scaled_down_but_never_to_zero(pack):
    for row in range(ROW_COUNT):
        situation = situation_of(row)
        plain = draw(pack, situation=situation)["weights"]
        top, second, third = plain
        assert draw(pack, 1, [top, second], situation)["weights"] == {
            top: max(1, plain[top] // 16),
            second: max(1, plain[second] // 2),
            third: plain[third],
        }
        twice = draw(pack, 1, [third, third], situation)["weights"]
        assert twice[third] == max(1, plain[third] // 32)


def test_the_history_is_the_last_two_reactions(responder):
    traces = [responder.commit(seq, SITUATION, 7).trace for seq in range(3)]
    assert traces[2]["history"] == [traces[1]["reaction"], traces[0]["reaction"]]


def test_the_seed_and_the_sequence_number_decide(pack):
    def run(seed):
        return [draw(pack, seq, seed=seed)["reaction"] for seq in range(30)]

    assert run(1) == run(1) != run(2)


def test_a_line_shown_lately_is_avoided_while_its_reaction_has_others(responder):
    traces = [responder.commit(seq, SITUATION, 7).trace for seq in range(400)]
    for reaction in traces[0]["weights"]:
        own = [(at, t["line"]) for at, t in enumerate(traces) if t["reaction"] == reaction]
        if len({line for _, line in own}) > 1:
            assert all(a != b or later - at > 8 for (at, a), (later, b) in pairwise(own))


def lines_for(pack, name):
    responder = Responder(pack)
    rows = list(range(ROW_COUNT)) * 3
    return {responder.commit(n, situation_of(r), 7, name).trace["line"] for n, r in enumerate(rows)}


@pytest.mark.parametrize(("name", "shown"), [("Sam", "Sam"), ("Zoë", "Zoë"), ("", "friend")])
def test_the_name_fills_its_slot(pack, name, shown):
    lines = lines_for(pack, name)
    assert any(shown in line for line in lines)
    assert not any("{" in line for line in lines)


@pytest.mark.parametrize("name", ["Lazy", "AI", "太郎"])
def test_a_name_that_breaks_a_rule_or_cannot_be_drawn_gets_slot_free_lines(pack, name):
    assert not any(name in line or "{" in line for line in lines_for(pack, name))
