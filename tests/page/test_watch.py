"""`deskpet watch` as a process, with the firmware at the end of a socket."""

import json
from contextlib import nullcontext

from deskpet.git import hooks, outbox
from deskpet.link.events import read_log
from deskpet.page.pads import RemotePads
from deskpet.sim.served import ServedPet
from support.repos import Repo, private_environment
from support.running import Running, eventually, post, viewing


def test_other_commands_and_the_page_take_turns_with_it(served_pet, deskpet):
    with Running("watch", "--no-browser") as watch, viewing(url := watch.says("Page:")) as until:
        until(lambda parts: parts["pet"]["species"] == "duck")
        said = json.loads(deskpet("say", "--json", "good morning").stdout)
        assert until(lambda parts: parts["traces"])["traces"][0]["line"] == said["line"]
        assert watch.says("message greeting:") == said["line"]

        assert deskpet("pack", "flash", "cat").exit_code == 0
        until(lambda parts: parts["pet"]["species"] == "cat")

        served_pet.request("signal", id="tests", state="failed")
        assert watch.says("Failed:") == "tests."

        post(url, "pads", tail=True)
        post(url, "pads")
        until(lambda parts: parts["traces"][0]["event"] == "Touched on the tail")
        watch.says("No signals")
        assert post(url, "forward", minutes=60).status == 404
        assert watch.stop() == 0


def test_it_outlives_unplugging_and_brings_commits_that_ran_no_hook(pet, tmp_path, monkeypatch):
    for name, value in private_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    repo = Repo(tmp_path / "repo")
    hooks.install(repo.path)
    first = ServedPet(pet)
    with Running("watch", "--json", "--port", first.url) as watch:
        with first:
            watch.says("Watching the pet")
        watch.says("Waiting for the pet")
        repo.commit("docs: while away", hooks=False)
        eventually(outbox.names)
        pet.restart()
        with ServedPet(pet, first.port) as second:
            assert watch.says('"situation": "docs.tiny')
            assert second.request("status")["commits"] == 1


def test_holding_the_pages_pads_is_read_by_the_firmwares_gestures(served_pet):
    pads = RemotePads(lambda: nullcontext(served_pet))
    pads.hold(["belly"])
    assert eventually(lambda: read_log(served_pet))[0]["kind"] == "feed"

    pads = RemotePads(lambda: nullcontext(served_pet))
    pads.hold(["head", "tail"])
    eventually(lambda: served_pet.request("status")["settings"]["quiet"])
    assert len(read_log(served_pet)) == 1
