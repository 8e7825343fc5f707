"""Files that have gone bad, a flash that is full, and saves from other versions."""

import base64
import errno
import shutil
import zlib
from pathlib import Path

import pytest

from deskpet.link import PetRefused
from deskpet.link.flash import flash_pack
from deskpet_firmware import files, save
from support.forgery import SMALL_PACK, with_about, with_every_line
from support.stories import commit, problems, raise_pet, tap

SAVE_V1 = Path(__file__).parents[1] / "fixtures" / "save-v1"
OTHER = with_about(SMALL_PACK.read_bytes(), name="other")
HARMS = {
    "a flipped bit": lambda data: data[:200] + bytes([data[200] ^ 1]) + data[201:],
    "cut short": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "erased": lambda data: b"\xff" * len(data),
    "grown": lambda data: data * 30,
}


def harm(path, how="a flipped bit"):
    damaged = HARMS[how](path.read_bytes())
    path.write_bytes(damaged)
    return damaged


def name_of(pet):
    return pet.request("status")["life"]["name"]


@pytest.mark.parametrize("how", HARMS)
def test_a_damaged_save_gives_way_to_the_one_before(pet, how):
    raise_pet(pet)
    last = tap(pet)["seq"]
    damaged = harm(pet.folder / "saves/save", how)
    pet.restart()
    assert name_of(pet) == "Pip"
    assert tap(pet)["seq"] > last
    pet.restart()
    assert problems(pet) == [("save", "kept as saves/save.bad, because its checksum is wrong")]
    assert (pet.folder / "saves/save.bad").read_bytes() == damaged


def test_with_both_saves_damaged_a_new_pet_starts_and_both_are_kept(pet):
    raise_pet(pet)
    damaged = [harm(path) for path in sorted(pet.folder.glob("saves/*"))]
    pet.restart()
    assert (name_of(pet), len(problems(pet))) == ("", 2)
    raise_pet(pet)
    assert [path.read_bytes() for path in sorted(pet.folder.glob("saves/*.bad"))] == damaged


@pytest.mark.parametrize("how", HARMS)
def test_a_damaged_pack_gives_way_to_the_built_in_one(pet, how):
    flash_pack(pet, OTHER)
    pet.close()
    damaged = harm(pet.folder / "other.pack", how)
    pet.restart()
    assert pet.request("hello")["pack"] == "duck"
    assert [kind for kind, _ in problems(pet)] == ["pack"]
    assert (pet.folder / "pack.bad").read_bytes() == damaged
    flash_pack(pet, OTHER)
    assert pet.request("hello")["pack"] == "other"


@pytest.mark.parametrize("name", ["saves/save", "other.pack"])
def test_a_file_that_cannot_be_read_is_reported_and_the_pet_starts(pet, name):
    raise_pet(pet)
    flash_pack(pet, OTHER)
    pet.close()
    (pet.folder / name).unlink()
    (pet.folder / name).mkdir()
    pet.restart()
    assert (name_of(pet), pet.request("hello")["pack"]) == ("Pip", "duck")
    assert len(problems(pet)) == 1
    assert pet.request("save")["saved"]


def test_the_pet_starts_whichever_block_of_the_flash_is_lost(micro_pet):
    """Those of files, that is. Folders are littlefs's own affair."""
    raise_pet(micro_pet)
    flash_pack(micro_pet, OTHER)
    flash, reported = micro_pet.flash, set()
    for start in range(0, len(flash), 4096):
        block = flash[start : start + 4096]
        if set(block) == {0xFF} or b"littlefs" in block or b"save.new" in block:
            continue
        for filling in (b"\xff", b"\x55"):
            micro_pet.restart(flash[:start] + filling * 4096 + flash[start + 4096 :])
            assert name_of(micro_pet) == "Pip"
            assert tap(micro_pet)["kind"] == "touch"
            reported |= {kind for kind, _ in problems(micro_pet)}
    assert reported == {"save", "pack"}


def test_a_chunk_over_the_limit_is_refused_and_not_cut_short(pet):
    pet.request("pack_begin", bytes=20_000)
    data = base64.b64encode(zlib.compress(bytes(4097))).decode()
    with pytest.raises(PetRefused, match="at most 4096 bytes"):
        pet.request("pack_chunk", offset=0, data=data)


def test_on_a_full_flash_the_pet_lives_on_and_keeps_its_last_save(micro_pet):
    raise_pet(micro_pet)
    micro_pet.call("fill_flash", 0)
    commit(micro_pet)
    for op, fields in (("save", {}), ("pack_begin", {"bytes": 20_000})):
        with pytest.raises(PetRefused) as refusal:
            micro_pet.request(op, **fields)
        assert refusal.value.code == "no_space"
    for _ in range(300):
        commit(micro_pet)
    assert [kind for kind, _ in problems(micro_pet)] == ["save"]

    micro_pet.restart()
    assert micro_pet.request("status")["commits"] == 64
    assert tap(micro_pet)["kind"] == "touch"
    micro_pet.call("remove_file", "filler")
    assert micro_pet.request("save")["saved"]


def test_a_pack_that_cannot_be_shelved_leaves_the_last_one_playing(pet, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    flash_pack(pet, OTHER)
    monkeypatch.setattr(files, "replace", full)
    with pytest.raises(PetRefused, match="full"):
        flash_pack(pet, with_about(OTHER, name="third"))
    monkeypatch.undo()
    assert tap(pet)["kind"] == "touch"
    assert pet.request("hello")["pack"] == "other"


def test_a_save_of_format_1_is_still_the_same_pet(pet):
    shutil.copytree(SAVE_V1, pet.folder, dirs_exist_ok=True)
    pet.restart()
    assert problems(pet) == []
    status = pet.request("status")
    assert (status["life"]["name"], status["life"]["owner"], status["commits"]) == ("Pip", "Sam", 3)
    assert status["settings"]["brightness"] == 35
    assert len(pet.request("diary")["entries"]) > 5
    assert pet.request("event", kind="commit", id="0000000000000002")["repeat"]


def test_migrations_run_in_order_and_only_once(pet, monkeypatch):
    def adding(letter):
        return lambda data: data | {"life": data["life"] | {"name": data["life"]["name"] + letter}}

    shutil.copytree(SAVE_V1, pet.folder, dirs_exist_ok=True)
    monkeypatch.setattr(save, "MIGRATIONS", (*save.MIGRATIONS, adding("p"), adding("a")))
    for _ in range(2):
        pet.restart()
        assert name_of(pet) == "Pippa"
        pet.request("save")


def test_a_save_from_newer_firmware_is_kept_and_named(pet, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(save, "MIGRATIONS", (*save.MIGRATIONS, dict))
        pet.request("save")
    written = (pet.folder / "saves/save").read_bytes()
    pet.restart()
    assert "needs a newer deskpet" in problems(pet)[0][1]
    assert (pet.folder / "saves/save.bad").read_bytes() == written


def test_the_touch_that_finds_a_pack_damaged_is_answered_once(any_pet):
    raise_pet(any_pet)
    flash_pack(any_pet, with_every_line(OTHER, b"\xff"))
    before = any_pet.request("screen")["traces"]
    assert problems(any_pet) == []
    assert tap(any_pet)["line"]
    assert any_pet.request("screen")["traces"] == before + 1
    assert [kind for kind, _ in problems(any_pet)] == ["pack"]
