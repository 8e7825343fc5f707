"""A moment that an author adds to a pack, from its source to each way of playing it."""

import json
from io import BytesIO

import pytest

from deskpet import api
from deskpet.far.relay import Relay
from deskpet.link.events import send_event
from deskpet.link.flash import flash_pack
from deskpet.packs.compiler import compile_pack
from deskpet.packs.previews import dump
from deskpet.parsing.problems import SourceError
from deskpet.sim.studio_samples import samples_of
from deskpet.sim.virtual import VirtualPet
from deskpet_firmware.link.part_requests import PART_FILE
from deskpet_firmware.pack.reader import Pack
from support.pack_sources import MANIFEST, write_files

MOMENTS = """
[deploy]
lines = ["*waves the ship goodbye*", "Off it goes!"]
effect = { hunger = 7, happiness = 20 }

[outage]
clip = "patient_wait"
effect.valence = -50
"""
ART = '[lights]\nmine = "#123456"\n[moments]\ndeploy = "8 light=mine"\n'
LIGHT = 0x123456


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "moth"
    return write_files(folder, pack=MANIFEST, own_moments=MOMENTS, art=ART)


@pytest.fixture(scope="module")
def moth(source):
    compiled = compile_pack(source)
    assert compiled.warnings == []
    return compiled.data


def lights_after(pet, kind):
    send_event(pet, kind)
    lights = set()
    for _ in range(200):
        pet.run(50)
        lights.add(pet.loop.pet.presenter.stage.actor.light)
    return lights


@pytest.mark.parametrize("colour", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_it_plays_its_own_clip_even_out_of_an_egg(source, moth, tmp_path, colour):
    pet = VirtualPet(tmp_path, compile_pack(source, colour=True).data if colour else moth, seed=1)
    assert pet.request("packs")["colour"] == colour
    assert LIGHT in lights_after(pet, "deploy")
    assert LIGHT not in lights_after(pet, "cheer"), "which shares its stand-in"
    assert LIGHT in lights_after(pet, "deploy")
    assert not pet.system.errors


def test_it_has_its_lines_and_its_effect(pet, moth):
    flash_pack(pet, moth)
    before = pet.request("status")["life"]["needs"]
    lines = {send_event(pet, "deploy")["line"] for _ in range(2)}
    assert lines == {"*waves the ship goodbye*", "Off it goes!"}
    changed = {"hunger": before["hunger"] + 14, "happiness": min(100, before["happiness"] + 40)}
    assert pet.request("status")["life"]["needs"] == before | changed


def test_no_run_of_bad_news_sours_it_for_long(pet, moth):
    flash_pack(pet, moth)
    assert {send_event(pet, "outage")["line"] for _ in range(30)} == {""}
    assert pet.request("status")["life"]["valence"] == 0
    pet.loop.pet.pass_minutes(40)
    assert pet.request("status")["life"]["valence"] > 33


def test_the_command_the_api_and_another_machine_play_it(pet, moth, request, deskpet):
    flash_pack(pet, moth)
    served = request.getfixturevalue("served_pet")
    assert json.loads(deskpet("send", "Deploy", "--json").output)["kind"] == "deploy"
    assert api.connect().send("deploy")["kind"] == "deploy"
    relay = Relay(served.url)
    assert relay.answer({"op": "moments"})["moments"] == ["deploy", "outage"]
    assert relay.answer({"op": "event", "id": "a", "kind": "deploy"})["trace"]["kind"] == "deploy"
    assert relay.answer({"op": "event", "id": "b", "kind": "feed"})["error"] == "not_allowed"

    unknown = deskpet("send", "delpoy\x1b")
    assert unknown.exit_code == 1
    assert "\x1b" not in unknown.stderr
    assert "adds deploy, outage, and every pet knows greet, feed" in unknown.stderr
    assert "run `deskpet pack flash` first" in unknown.stderr
    assert "is sent with `deskpet commit`" in deskpet("send", "commit").stderr


def test_a_part_plays_it(pet, moth):
    flash_pack(pet, moth)
    pet.system.runs_parts = True
    (pet.folder / PART_FILE).write_text("def on_tick(pet): print(pet.send('deploy')['kind'])")
    pet.restart()
    pet.run(100)
    assert pet.request("part")["part"]["printed"] == ["deploy"]


def test_replay_gives_the_pets_trace(pet, moth, deskpet, tmp_path):
    flash_pack(pet, moth)
    (tmp_path / "moth.pack").write_bytes(moth)
    trace = send_event(pet, "deploy")

    def replay(event):
        return deskpet("replay", "-", "--pack", tmp_path / "moth.pack", input=json.dumps(event))

    assert json.loads(replay(trace).output) == trace
    assert "deploy, outage" in replay({"seq": 1, "kind": "launch"}).stderr


def test_the_studio_and_the_dump_have_it(moth):
    pack = Pack(BytesIO(moth))
    sample = samples_of(pack)["own_moments.toml:deploy.lines:Off it goes!"]
    assert sample.clip == "moments.deploy" == dump.take_keys(pack)[0]
    assert "deploy.lines moment" in dump.dump(pack)


@pytest.mark.parametrize(
    ("moments", "art", "complaint"),
    [
        ("[Deploy]", "", "cannot name a moment"),
        ("[push]", "", "knows 'push' already"),
        ('deploy = ["*hm*"]', "", "must be a table"),
        ('[deploy]\nclip = "celebarte"', "", "Did you mean 'celebrate'?"),
        ("[deploy]\neffect.hapiness = 1", "", "Did you mean 'happiness'?"),
        ("[deploy]\neffect.energy = 51", "", "deploy.effect.energy: .* 50"),
        ('[deploy]\nlines = ["*waves"]', "", r"deploy.lines\[1\]: This must be body language"),
        ('[deploy]\nlines = ["Hi {name}"]', "", "no slot"),
        ("[deploy]", '[moments]\ndelpoy = "3"', r"no \[delpoy\]. Did you mean 'deploy'"),
        ("[deploy]", '[moments]\ndeploy = "3 wing=up"', "art.toml: moments.deploy"),
        ("".join(f"[m{number}]\n" for number in range(33)), "", "up to 32"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(tmp_path, plain_base, moments, art, complaint):
    folder = write_files(tmp_path / "moth", pack=MANIFEST, own_moments=moments, art=art)
    with pytest.raises(SourceError, match=complaint):
        compile_pack(folder, plain_base)
