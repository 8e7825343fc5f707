"""From the outbox to the real firmware."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from deskpet import DeskpetError
from deskpet.git import courier, hooks, outbox, records, reflog, results
from deskpet.git.courier import deliver
from deskpet.git.repository import Repository, digest
from deskpet.link import PetAway, connect, delivery, discovery, simulators, turns
from deskpet.storage.places import home
from support.running import eventually

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "commits_v1"


class Line:
    """Passes requests on and keeps them. `trouble` runs before each, with its number."""

    def __init__(self, pet, trouble=lambda number: None):
        self.pet, self.trouble, self.requests = pet, trouble, []

    def request(self, op, **fields):
        self.requests.append({"op": op, **fields})
        self.trouble(len(self.requests))
        return self.pet.request(op, **fields)


def fill(count, first=0):
    for number in range(first, first + count):
        outbox.Intake().add(f"{number:016x}", "fix.tiny.morning.none", 20_000)


def counted(pet):
    return pet.request("status")["commits"]


def test_a_backlog_goes_oldest_first_with_saves_and_one_reaction(pet):
    fill(70)
    line = Line(pet)
    assert len(deliver(line)) == counted(pet) == 70
    events = [request for request in line.requests if request["op"] == "event"]
    assert [int(event["id"], 16) for event in events] == list(range(70))
    assert [event["silent"] for event in events] == [True] * 69 + [False]
    assert [n for n, request in enumerate(line.requests) if request["op"] == "save"] == [32, 65, 72]
    assert events[0].keys() == {
        "op",
        "kind",
        "id",
        "situation",
        "day",
        "guessed",
        "silent",
        "batch",
    }
    assert outbox.names() == []


@pytest.mark.parametrize("moment", [1, 2, 32, 33, 34, 42])
@pytest.mark.parametrize("unplugged", [False, True])
def test_a_restart_at_any_moment_loses_and_doubles_nothing(pet, moment, unplugged):
    def trouble(number):
        if number == moment:
            pet.restart()
            if unplugged:
                raise PetAway("Unplugged.")

    fill(40)
    if unplugged:
        with pytest.raises(PetAway):
            deliver(Line(pet, trouble))
    deliver(pet if unplugged else Line(pet, trouble))
    pet.restart()
    assert (counted(pet), outbox.names()) == (40, [])


def test_a_batch_whose_save_went_unheard_counts_once(pet, monkeypatch, tmp_path):
    def trouble(number):
        if number == 6:
            pet.request("save")
            raise PetAway("The lid was closed.")

    fill(5)
    with pytest.raises(PetAway):
        deliver(Line(pet, trouble))
    for laptop in range(1, 8):
        with monkeypatch.context() as patch:
            patch.setenv("DESKPET_HOME", str(tmp_path / str(laptop)))
            fill(10, first=100 * laptop)
            deliver(pet)
    pet.restart()
    fill(1, first=5)
    deliver(pet)
    assert (counted(pet), outbox.names()) == (76, [])


def test_a_pet_that_keeps_restarting_leaves_the_outbox_whole(pet):
    fill(2)
    with pytest.raises(PetAway, match="keeps restarting"):
        deliver(Line(pet, lambda number: pet.restart()))
    assert len(outbox.names()) == 2


def test_an_event_is_known_long_after_the_pet_has_forgotten_it(pet):
    fill(70)
    deliver(pet)
    fill(1)
    assert (deliver(pet), counted(pet), outbox.names()) == ([], 70, [])


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format":1,"id":"a',
        b"\xff\0",
        b'{"format":1,"id":7}',
        b'{"format":1,"id":"a","situation":"no.such.row.here","day":1}',
    ],
)
def test_a_damaged_entry_is_set_aside(pet, damage):
    fill(3)
    (records.folder("outbox") / outbox.names()[1]).write_bytes(damage)
    deliver(pet)
    assert counted(pet) == 2
    assert [file.read_bytes() for file in records.folder("damaged").iterdir()] == [damage]


def test_a_newer_format_is_refused_and_kept():
    (records.folder("outbox") / "1-a.json").write_text('{"format": 2}')
    with pytest.raises(DeskpetError, match="newer deskpet"):
        list(outbox.waiting())
    assert outbox.names() == ["1-a.json"]


def test_version_1_files_are_read(hooked, queued, monkeypatch):
    repository = Repository.at(hooked.path)
    shutil.copytree(VERSION_1, home() / "commits", dirs_exist_ok=True)
    assert queued() == ["fix"]
    assert outbox.answer_to("fedcba9876543210")["reaction"] == "nod"

    for folder, key in (("tests", repository.git_dir), ("repositories", repository.common_dir)):
        example = records.folder(folder) / "example.json"
        example.replace(example.with_stem(digest(key)))
    monkeypatch.setattr(results.time, "time", lambda: 1_750_000_060)
    hooked.commit(hooks=False)
    reflog.follow(repository)
    assert queued("tests") == ["none", "failed"]


def test_a_full_outbox_refuses_and_the_reflog_makes_up_for_it(hooked, pet, monkeypatch):
    monkeypatch.setattr(outbox, "LIMIT", 2)
    fill(2)
    hooked.commit(hooks=False)
    with pytest.raises(DeskpetError, match="which is the limit"):
        reflog.poll()
    deliver(pet)
    reflog.poll()
    deliver(pet)
    assert counted(pet) == 3


@pytest.mark.parametrize("command", ["service run --once", "commit"])
def test_a_full_outbox_is_no_error_while_the_pet_is_here(
    hooked, served_pet, deskpet, monkeypatch, command
):
    monkeypatch.setattr(outbox, "LIMIT", 2)
    fill(2)
    hooked.commit(hooks=False)
    assert deskpet(*command.split()).exit_code == 0
    assert (counted(served_pet), outbox.names()) == (3, [])


def test_another_command_has_its_turn_during_a_long_delivery(served_pet, monkeypatch):
    def ask():
        with connect() as pet:
            return counted(pet)

    def settle_with_someone_waiting(*what):
        settle(*what)
        if not asked:
            asked.append(threads.submit(ask))
            eventually(lambda: turns.someone_is_waiting(served_pet.url))

    asked, settle = [], outbox.settle
    monkeypatch.setattr(outbox, "settle", settle_with_someone_waiting)
    fill(70)
    with ThreadPoolExecutor() as threads:
        courier.dispatch()
    assert (asked[0].result(), counted(served_pet)) == (32, 70)


def test_an_event_queued_as_the_courier_leaves_is_not_stranded(served_pet, monkeypatch):
    late = [1]

    @contextmanager
    def connect_and_queue(port):
        with connect(port) as pet:
            yield pet
        if late:
            fill(1, first=late.pop())
            courier.dispatch()  # its own hook finds the lock taken
            assert len(outbox.names()) == 1

    monkeypatch.setattr(delivery, "connect", connect_and_queue)
    fill(1)
    courier.dispatch()
    assert (counted(served_pet), outbox.names()) == (2, [])


@pytest.mark.parametrize("stand_in", ["throwaway", "beside a board"])
def test_a_stand_in_gets_new_commits_but_none_that_wait_for_the_owners_pet(
    served_pet, repo, deskpet, stand_in
):
    if stand_in == "beside a board":
        discovery.remember("socket://127.0.0.1:1")
    fill(3)
    waiting = outbox.names()
    with simulators.announced(served_pet.url, throwaway=stand_in == "throwaway"):
        assert "kept for your own pet" in deskpet("service", "run", "--once").stderr
        repo.commit("fix: by the command")
        assert "reaction" in deskpet("commit", "--json").stdout
        hooks.install(repo.path)
        repo.commit("fix: by the hook")
    assert (counted(served_pet), outbox.names()) == (2, waiting)
