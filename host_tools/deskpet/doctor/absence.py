"""Why no pet answers."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from deskpet.doctor import udev
from deskpet.doctor.finding import Finding
from deskpet.install.drives import find_drives
from deskpet.install.locate import board_ports
from deskpet.link import PetAway


def explain_absence(away: PetAway, port: str | None) -> Finding:
    message = str(away)
    if away.cause == "no_board" and (drives := find_drives()):
        message = f"A board waits in its bootloader, at {drives[0].folder}. Run `deskpet install`."
    elif away.cause == "permission":
        message = "You have no permission to open the pet's port. " + (
            udev.ADVICE if sys.platform == "linux" else "Plug it in again, from your own account."
        )
    elif away.cause in ("busy", "silent"):
        # A serial monitor that takes no lock lets us in, and then reads the pet's replies itself.
        for device in [port] if port else board_ports():
            if holders := _holders(device):
                message += f"\n{device} is open in {', '.join(holders)}."
    return Finding("version" if away.cause == "protocol" else "board", "fault", message, away.cause)


def _holders(device: str) -> list[str]:
    """Other programs that have the device open, as far as Linux shows them to this user."""
    holders = []
    device = os.path.realpath(device)
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            opened = (str(link.readlink()) for link in (process / "fd").iterdir())
            if int(process.name) != os.getpid() and device in opened:
                holders.append(f"{(process / 'comm').read_text().strip()} (pid {process.name})")
    return holders
