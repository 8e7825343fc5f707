"""The udev rule that opens MicroPython boards to the user at the desk, and not to ModemManager."""

import subprocess
from pathlib import Path

from deskpet import DeskpetError
from deskpet.link.discovery import MICROPYTHON_IDS

# Before 73-seat-late.rules, which acts on the tag.
RULE_FILE = Path("/etc/udev/rules.d/70-deskpet.rules")
_MATCHES = [
    *(f'ATTRS{{idVendor}}=="{v:04x}", ATTRS{{idProduct}}=="{p:04x}"' for v, p in MICROPYTHON_IDS),
    'ATTRS{manufacturer}=="MicroPython"',
]
RULE = "".join(
    f'SUBSYSTEM=="tty", {match}, TAG+="uaccess", ENV{{ID_MM_DEVICE_IGNORE}}="1"\n'
    for match in _MATCHES
)
ADVICE = (
    f"These lines in {RULE_FILE} give it to whoever sits at this computer, and keep ModemManager "
    f"off the board:\n{RULE}Over SSH, join the port's group instead (dialout, or uucp on Arch) and "
    "log in again."
)


def write_rule() -> None:
    for command in (["tee", str(RULE_FILE)], ["udevadm", "control", "--reload"]):
        done = subprocess.run(["sudo", *command], input=RULE.encode(), stdout=subprocess.DEVNULL)
        if done.returncode:
            raise DeskpetError(f"`sudo {' '.join(command)}` failed. Add the rule as root.")
