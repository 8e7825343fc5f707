"""The limits that the pet itself enforces: at one it works, and past it the refusal names it."""

import json

import pytest

from deskpet.link import PetRefused
from deskpet.link.flash import flash_pack
from deskpet_firmware.link import frames
from deskpet_firmware.pack.layout import MAX_PACK_BYTES
from support.forgery import SMALL_PACK, sealed
from support.stories import fullest_state, raise_pet


@pytest.mark.parametrize(
    ("op", "fields", "field", "limit"),
    [
        ("event", {"id": "a", "kind": "message"}, "text", 200),
        ("event", {"kind": "greet"}, "id", 16),
        ("line", {"id": "asked"}, "text", 80),
        ("adopt", {"owner": "", "archetype": "gruff"}, "name", 20),
    ],
)
def test_texts(pet, op, fields, field, limit):
    pet.request("event", id="asked", kind="message", text="hm", live=True)
    with pytest.raises(PetRefused, match=f"'{field}' .* at most {limit} characters"):
        pet.request(op, **fields, **{field: "w" * (limit + 1)})
    pet.request(op, **fields, **{field: "w" * limit})


def test_the_largest_pack(micro_pet):
    largest = sealed(SMALL_PACK.read_bytes().ljust(MAX_PACK_BYTES))
    with pytest.raises(PetRefused, match=f"'bytes' .* to {MAX_PACK_BYTES}"):
        flash_pack(micro_pet, sealed(largest + b" "))
    assert flash_pack(micro_pet, largest)["packs"][1]["active"]


def test_the_longest_frame(any_pet):
    def hello(size):
        bare = frames.encode('{"op":"hello"}')
        return frames.encode('{"op":"hello"' + " " * (size - len(bare) + 1) + "}")[1:]

    assert frames.decode(any_pet.exchange(hello(frames.MAX_FRAME_BYTES)))["pack"] == "duck"
    assert any_pet.exchange(hello(frames.MAX_FRAME_BYTES + 1)) == b""


def test_the_fullest_pet_fits_the_frame_that_restores_it(pet):
    raise_pet(pet)
    request = {"op": "restore", "tag": 2**30 - 1, "state": fullest_state(pet)}
    frame = frames.encode(json.dumps(request, ensure_ascii=False, separators=(",", ":")))
    assert len(frame) < frames.MAX_FRAME_BYTES - 200  # a pack's name, and a few digits
    assert "error" not in frames.decode(pet.exchange(frame))


def test_a_pasted_book_is_refused_and_a_long_message_is_cut(served_pet, deskpet):
    refused = deskpet("say", "w" * 10_001)
    assert refused.exit_code == 1 and "over 10,000 characters" in refused.output
    assert deskpet("say", "w" * 10_000).exit_code == 0
