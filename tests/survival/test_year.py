"""A long life on real MicroPython."""

import json
from pathlib import Path
from statistics import mean

from deskpet.care.album import read_album
from deskpet.link.flash import flash_pack
from deskpet.packs.locate import pack_bytes
from support.owner import MONDAY
from support.stories import commit

FIXTURES = Path(__file__).parents[1] / "fixtures"
_SETTLING_DAYS = 2  # until the log, the diary and the commit ids are full


def test_the_heap_stays_flat_and_every_commit_is_counted(micro_pet, scaled):
    micro_pet.request("adopt", name="Pip", owner="Sam", archetype="curious")
    days = [micro_pet.call("live_day", day) for day in range(scaled(5, 365))]
    events, commits, free = zip(*days, strict=True)

    flash_pack(micro_pet, pack_bytes("cat"))  # the largest requests still find room
    micro_pet.request("restore", state=micro_pet.request("backup")["state"])
    status = micro_pet.request("status")
    assert (status["commits"], status["seq"]) == (sum(commits), sum(events) + 1)
    assert micro_pet.request("health")["problems"] == []
    settled = free[_SETTLING_DAYS:]
    early, late = mean(settled[: len(settled) // 2]), mean(settled[len(settled) // 2 :])
    print(f"{len(days)} days, {sum(events)} events, {sum(commits)} commits; heap free", end=" ")
    print(f"{min(settled)} to {max(settled)}, mean {early:.0f} early and {late:.0f} late")
    assert early - late < 1024


def test_micropython_upgrades_and_grows_a_pet_as_cpython_does(pet, micro_pet):
    old = json.loads((FIXTURES / "backup-v1.json").read_text(encoding="utf-8"))
    for one in (pet, micro_pet):
        one.request("restore", state=old)
        for step in range(24):
            one.request("time", minute=MONDAY + 20 * step, offset=0)
            commit(one)
    assert len({thing["kind"] for thing in read_album(pet)}) > 1
    assert read_album(micro_pet) == read_album(pet)
    assert micro_pet.request("diary")["entries"] == pet.request("diary")["entries"]
    assert micro_pet.request("backup")["state"] == pet.request("backup")["state"]
