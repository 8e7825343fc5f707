"""Checks of a pet that answers."""

import time
from collections.abc import Iterator

from deskpet.care.own_part import describe_fault
from deskpet.doctor.finding import Finding
from deskpet.image.boards import load_board, shipped_boards
from deskpet.install.identity import is_newer
from deskpet.link import Pet, Requester
from deskpet.link.connection import reply_timeout
from deskpet.link.flash import has_colour
from deskpet.link.replies import Health, Hello, Problem
from deskpet.packs.locate import open_pack, shipped_names
from deskpet_firmware import VERSION

_POLL_SECONDS = 0.1
_CURES = {
    "error": "It recovered. `deskpet install` brings this version's fixes.",
    "pack": "Send the pack again with `deskpet pack flash`.",
    "save": "If it has forgotten things, `deskpet restore` brings a backup back.",
}


def check_pet(pet: Pet, clear: bool) -> Iterator[Finding]:
    hello = pet.hello
    if pet.is_far:
        pet.request("moments")  # the other machine says hello by itself, but this needs the pet
        message = f"Another machine's pet answers on {pet.port}. Run `deskpet doctor` there too."
        yield Finding("board", "ok", message)
        return
    if hello["board"] == "sim":
        yield Finding("board", "note", f"The pet on {pet.port} is a simulator.")
    else:
        yield Finding("board", "ok", f"A pet answers on {pet.port}, wired as {hello['board']}.")
    health = pet.request("health")
    yield _check_version(hello["firmware"])
    yield from check_parts(hello, health)
    yield from _check_problems(health["problems"], clear)
    if clear:
        pet.request("health", clear=True)
    yield from check_packs(pet)
    yield from _check_own_part(pet)


def health_once_started(pet: Requester) -> Health:
    """A pet answers before its slower parts do: a motion sensor may need three seconds."""
    deadline = time.monotonic() + reply_timeout()
    health = pet.request("health")
    while not all(health["parts"].values()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        health = pet.request("health")
    return health


def check_parts(hello: Hello, health: Health) -> Iterator[Finding]:
    display, inputs = health["parts"]["display"], health["parts"]["inputs"]
    display_wiring, inputs_wiring = _wiring(hello["board"])
    if display:
        yield Finding("display", "ok", "The display is set up.")
    else:
        cure = "Check its power and wires" + ("." if inputs else ": both parts are silent.")
        yield Finding("display", "fault", f"The display does not answer. {cure}{display_wiring}")
    if not inputs:
        message = "The touch sensor does not answer. Check its power and wires."
        yield Finding("inputs", "fault", message + inputs_wiring)
    elif any(one["input"] == "screen" and one["stuck"] for one in health["inputs"]):
        yield Finding("inputs", "fault", "Something rests on the screen. Wipe it dry.")
    elif stuck := [reading["input"] for reading in health["inputs"] if reading["stuck"]]:
        yield Finding(
            "inputs",
            "fault",
            f"Held all the time, and so ignored: {', '.join(stuck)}. Clear the pad and part its "
            "wire from the others. For a switch, check `active` in the board file.",
        )
    else:
        names = ", ".join(reading["input"] for reading in health["inputs"])
        told = "The touch screen is set up." if names == "screen" else f"The inputs are {names}."
        yield Finding("inputs", "ok", told)
    if health["parts"].get("motion") is False:
        cure = "If the board file has no `qmi8658.address = 0x6A`, try that."
        yield Finding("motion", "note", f"The motion sensor does not answer. {cure}")


def check_packs(pet: Requester) -> Iterator[Finding]:
    """An upgrade leaves flashed packs alone, since one may be its owner's own version."""
    for entry in pet.request("packs")["packs"]:
        name = entry["name"]
        flashed_species = not entry["built_in"] and name in shipped_names()
        if (
            flashed_species
            and entry["checksum"] != open_pack(name, colour=has_colour(pet)).checksum
        ):
            cure = f"`deskpet pack flash {name}` replaces it."
            yield Finding("packs", "note", f"The pet's {name} differs from this version's. {cure}")


def _check_own_part(pet: Pet) -> Iterator[Finding]:
    if part := pet.request("part")["part"]:
        if part["fault"]:
            yield Finding("own part", "fault", describe_fault(part["fault"]))
        else:
            yield Finding("own part", "ok", "Your part is running.")


def _check_version(firmware: str) -> Finding:
    if firmware == VERSION:
        return Finding("version", "ok", f"The firmware and this tool are both {VERSION}.")
    cure = "Upgrade deskpet." if is_newer(firmware, VERSION) else "Run `deskpet install`."
    return Finding("version", "note", f"The firmware is {firmware}, this tool {VERSION}. {cure}")


def _check_problems(problems: list[Problem], clear: bool) -> Iterator[Finding]:
    if not problems:
        yield Finding("problems", "ok", "The pet has recorded no problems.")
    for problem in problems:
        kind, detail = problem["kind"], problem["detail"].replace("\r", "").strip()
        ending = "It is now forgotten." if clear else "`deskpet doctor --clear` forgets this."
        cure = f"{_CURES.get(kind, '')} {ending}".strip()
        yield Finding("problems", "note" if clear else "fault", f"{kind}: {detail}\n{cure}")


def _wiring(name: str) -> tuple[str, str]:
    """Where a shipped board has its display and its touch sensor."""
    if name not in shipped_boards() or not (board := load_board(name)).i2c:
        return "", ""
    bus = f" On {name}, SDA is GPIO {board.i2c.sda}, SCL is GPIO {board.i2c.scl}"
    sensor = ""
    if board.mpr121:
        sensor = f"{bus} and the MPR121's address is 0x{board.mpr121.address:X}."
    elif board.cst816:
        sensor = f"{bus} and the CST816's reset is GPIO {board.cst816.reset}."
    return (
        "" if board.display.spi else f"{bus} and its address is 0x{board.display.address:X}.",
        sensor,
    )
