"""Which serial ports may be tried, judged without opening any.

Opening a port resets some devices, and a greeting is noise to the rest. So only MicroPython boards
are tried, and once a pet has answered, only the boards that are known to be pets.
"""

import os
from pathlib import Path

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from deskpet.link import simulators
from deskpet.link.errors import PetAway
from deskpet.link.sockets import is_device, path_of
from deskpet.storage import versioned
from deskpet.storage.files import write_atomically
from deskpet.storage.places import home

MICROPYTHON_IDS = (
    (0x2E8A, 0x0005),  # RP2040 and RP2350
    (0x303A, 0x4001),  # ESP32-S3, native USB
    (0xF055, 0x9802),  # MicroPython's own
)
# Cheap bridges have no serial number, or all the same one, such as "0001".
_SHORTEST_UNIQUE_SERIAL = 6
# A pet at a URL is known by that URL, after one of these.
_BOARD_AT = "board at "
_SIMULATOR_AT = "simulator at "


def micropython_ports() -> list[str]:
    """The ports of all boards that run MicroPython, pets or not."""
    return [port.device for port in _ports() if _runs_micropython(port)]


def candidates() -> list[str]:
    """The ports to try, the pet that was used last first. Raises PetAway rather than be empty."""
    plugged_in = {_identity(port): port.device for port in _ports()}
    remembered = _known_pets()
    known = [pet for pet in remembered if not pet.startswith(_SIMULATOR_AT)]
    plugged_in |= {pet: pet.removeprefix(_BOARD_AT) for pet in known if pet.startswith(_BOARD_AT)}
    if pets := [plugged_in[identity] for identity in known if identity in plugged_in]:
        return pets
    strangers = micropython_ports()
    simulated = simulators.running()
    if simulated and known:  # standing in, it would take the commits that wait for the real pet
        raise PetAway(f"Your pet is not plugged in. For the simulator, use --port {simulated[0]}.")
    named = [pet.removeprefix(_SIMULATOR_AT) for pet in remembered if pet not in known]
    named = [port for port in named if not _is_gone(port)]
    if (named or simulated) and not (strangers or known):
        return list(dict.fromkeys(named + simulated))
    if not strangers:
        raise PetAway(
            "No pet is plugged in. Use a cable that carries data, name its port once with --port, "
            "or try `deskpet sim`."
        )
    if known:
        raise PetAway(
            f"Your pet is not plugged in. If the board on {strangers[0]} is a pet too, "
            f"name it once with --port {strangers[0]}."
        )
    return strangers


def remember(port: str, *, simulated: bool = False) -> None:
    """Note that a pet answered on this port. One on USB is then found under any later name."""
    known = _known_pets()
    if is_device(port):
        named = [_identity(one) for one in _ports() if canonical(one.device) == canonical(port)]
        pets = list(dict.fromkeys(named + known))
    elif port in simulators.running(throwaway=True):
        return  # real commits must not be spent on it
    elif port in simulators.emulators():
        return  # it is found while it runs, and its port ends with it
    else:  # an old URL may lead elsewhere by now, so the latest replaces it
        kind = _SIMULATOR_AT if simulated else _BOARD_AT
        pets = [kind + port, *(pet for pet in known if not pet.startswith(kind))]
    if pets != known:
        write_atomically(_file(), versioned.encode(pets=pets))


def is_stand_in(port: str, *, simulated: bool) -> bool:
    """Whether the pet there is a throwaway one, or a simulated one beside the owner's real pet."""
    if port in simulators.running(throwaway=True):
        return True
    has_board = any(not pet.startswith(_SIMULATOR_AT) for pet in _known_pets())
    return has_board and (simulated or port in simulators.emulators())


def canonical(port: str) -> str:
    """One name for Linux's by-id links, macOS's tty and cu twins, and Windows's COM3 and com3."""
    if not is_device(port):
        return port
    device = port if port.lower().startswith("com") else os.path.realpath(port)
    return device.replace("/dev/tty.", "/dev/cu.").lower()


def _is_gone(port: str) -> bool:
    """A simulator's socket ends with it, and the next has another."""
    path = path_of(port)
    return path is not None and not Path(path).exists()


def _ports() -> list[ListPortInfo]:
    return sorted(list_ports.comports())


def _runs_micropython(port: ListPortInfo) -> bool:
    # Vendors' boards have their own ids. Windows reports its driver's maker, so there ids decide.
    return (port.vid, port.pid) in MICROPYTHON_IDS or port.manufacturer == "MicroPython"


def _identity(port: ListPortInfo) -> str:
    if port.vid is None:  # built in, not USB
        return port.device
    serial_number = (port.serial_number or "").lower()
    if len(serial_number) < _SHORTEST_UNIQUE_SERIAL:
        serial_number += f"@{port.location or port.device}"
    return f"{port.vid:04x}:{port.pid:04x}:{serial_number}"


def _file() -> Path:
    return home() / "pets.json"


def _known_pets() -> list[str]:
    """Empty if the file is damaged: the next handshake writes it again."""
    stored = versioned.read(_file(), pets=list)
    return list(map(str, stored["pets"])) if stored else []
