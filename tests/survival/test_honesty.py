"""Over every request: refused changes nothing, repeated equals once, confirmed survives a cut."""

import base64
import errno
import random
import shutil
import zlib
from collections import Counter
from contextlib import closing, contextmanager, suppress

import pytest

from deskpet.link import PetRefused
from deskpet.link.flash import flash_pack
from deskpet.sim.virtual import VirtualPet
from deskpet_firmware import files
from deskpet_firmware.brain import kinds
from deskpet_firmware.link.frames import MAX_CHUNK_BYTES
from support.forgery import SMALL_PACK, with_about
from support.requests import REQUESTS
from support.stories import commit, raise_pet

OTHER = with_about(SMALL_PACK.read_bytes(), name="other")
# What each of these confirms to be in flash.
CONFIRMS = dict.fromkeys(("save", "bootloader", "adopt", "restore"), ("state", "packs"))
CONFIRMS |= dict.fromkeys(("pack_end", "pack_use", "pack_remove"), ("packs",))
CONFIRMS["settings"] = ("settings",)


def kept(pet):
    """The sequence is left out, since it skips ahead at each start."""
    state = pet.request("backup")["state"]
    del state["sequence"]
    return {"state": state, "settings": state["settings"], "packs": pet.request("packs")["packs"]}


def seen(pet):
    return kept(pet), pet.request("status"), pet.request("screen")["traces"]


def after_a_cut(pet, folder):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(pet.folder, folder)
    with closing(VirtualPet(folder, pet.pack, seed=1)) as twin:
        return kept(twin)


@contextmanager
def full_flash(fails):
    """`fails` is "write", or the end of the name that a rename fails to give."""
    write, replace = files.write_sealed, files.replace

    def write_half(path, checksum, body):
        write(path, checksum, body[: len(body) // 2])
        raise OSError(errno.ENOSPC, "No space left")

    def replace_others(path, name):
        if name.endswith(fails):
            raise OSError(errno.ENOSPC, "No space left")
        replace(path, name)

    with pytest.MonkeyPatch.context() as patch:
        if fails == "write":
            patch.setattr(files, "write_sealed", write_half)
        elif fails:
            patch.setattr(files, "replace", replace_others)
        yield


def upload(pet, data):
    """All of flashing but its end, whose request is returned."""
    pet.request("pack_begin", bytes=len(data))
    for at in range(0, len(data), MAX_CHUNK_BYTES):
        packed = zlib.compress(data[at : at + MAX_CHUNK_BYTES], 9, 12)
        pet.request("pack_chunk", offset=at, data=base64.b64encode(packed).decode())
    return {"op": "pack_end", "checksum": data[10:14][::-1].hex()}


def varied(example, pet, dice, backup):
    """The example with values that change something, and now and then a bad one."""
    request = dict(example)
    match request["op"]:
        case "event":
            request["id"] = f"{dice.getrandbits(32):x}"
            if request["kind"] == "touch":
                request |= {"kind": dice.choice(kinds.NAMES), "text": "hm"}
        case "adopt":
            request["name"] = dice.choice(("Pip", "Mo", "Bo"))
        case "settings":
            request = {"op": "settings", "quiet": dice.random() < 0.5}
        case "restore":
            request["state"] = backup
        case "pack_end":
            request = upload(pet, OTHER)
        case "pack_use" | "pack_remove":
            flash_pack(pet, OTHER)
            request["name"] = dice.choice(("other", "other", "duck"))
    if len(request) > 1 and dice.randrange(5) == 0:
        request[dice.choice(list(request)[1:])] = [None]
    return request


def hold_for_quiet(pet):
    pet.press("quiet")
    pet.run(50)
    pet.release()
    pet.run(200)


@pytest.mark.slow
def test_every_request_keeps_its_word(pet, tmp_path, scaled):
    raise_pet(pet, "Earlier", commits=2)
    backup = pet.request("backup")["state"]
    dice, outcomes = random.Random(1), Counter()
    examples = [*REQUESTS, {"op": "restore"}]
    examples += [example for example in examples if example["op"] in CONFIRMS] * 2
    for example in examples * scaled(5, 100):
        if dice.randrange(2):
            hold_for_quiet(pet)
        pet.request("event", kind="feed", id=f"{dice.getrandbits(32):x}")
        request = varied(example, pet, dice, backup)
        op = request["op"]
        # Once a pack is on the shelf, a last rename that fails cannot take it off again.
        fails = dice.choice(("", "", "write", ".pack" if op == "pack_end" else "/save"))
        before, stored = seen(pet), after_a_cut(pet, tmp_path / "twin")
        try:
            with full_flash(fails):
                pet.request(**request)
        except PetRefused as refusal:
            outcomes[op, refusal.code] += 1
            assert seen(pet) == before, request
            assert after_a_cut(pet, tmp_path / "twin") == stored, request
            continue
        outcomes[op, "done"] += 1
        once = seen(pet)
        if op in CONFIRMS:
            stored = after_a_cut(pet, tmp_path / "twin")
            assert all(stored[part] == once[0][part] for part in CONFIRMS[op]), request
        pet.request(**request)
        assert seen(pet) == once, request
    assert all(outcomes[op, "done"] for op in CONFIRMS)
    assert all(outcomes[op, "no_space"] for op in CONFIRMS if op != "pack_remove")


@pytest.mark.slow
def test_on_a_really_full_flash_only_removing_a_pack_works(micro_pet):
    raise_pet(micro_pet, "Earlier")
    backup = micro_pet.request("backup")["state"]
    micro_pet.request("adopt", name="Pip", owner="Sam", archetype="gruff")
    flash_pack(micro_pet, OTHER)
    micro_pet.call("fill_flash", 0)
    before = seen(micro_pet)
    for request in (
        {"op": "restore", "state": backup},
        {"op": "adopt", "name": "Mo", "owner": "", "archetype": "gruff"},
        {"op": "pack_use", "name": "duck"},
        *[{"op": "settings", "sound": True}] * 2,
    ):
        with pytest.raises(PetRefused, match="full"):
            micro_pet.request(**request)
        assert seen(micro_pet) == before
    micro_pet.request("pack_remove", name="other")
    assert micro_pet.request("settings", sound=True)["settings"]["sound"]


def test_choosing_a_damaged_pack_keeps_the_one_in_use(pet):
    flash_pack(pet, with_about(OTHER, name="third"))
    flash_pack(pet, OTHER)
    damaged = pet.folder / "third.pack"
    damaged.write_bytes(damaged.read_bytes()[:-1])
    before = seen(pet)
    with pytest.raises(PetRefused, match="'third' is damaged"):
        pet.request("pack_use", name="third")
    assert seen(pet) == before


def test_a_pack_too_large_does_not_end_the_upload_before_it(pet, monkeypatch):
    end = upload(pet, OTHER)
    monkeypatch.setattr(pet.system, "flash_free", lambda: 0)
    with suppress(PetRefused):
        pet.request("pack_begin", bytes=300_000)
    pet.request(**end)
    assert pet.request("hello")["pack"] == "other"


def test_a_restored_pet_has_not_seen_the_events_of_the_one_it_replaces(pet):
    backup = pet.request("backup")["state"]
    event_id = f"{commit(pet)['seq']:016x}"
    pet.request("restore", state=backup)
    again = {"kind": "commit", "situation": "fix.tiny.morning.none", "day": 1}
    assert not pet.request("event", id=event_id, **again)["repeat"]
    assert pet.request("status")["commits"] == 1
