"""A shell script that starts a module of ours for a caller who cannot wait for Python.

It takes all of its input and the time before it returns, since the Pythons that it starts race.
The module gets that input, and as arguments the two parts of the stamp and then the script's own.
"""

import os
import shlex

from deskpet.processes.background import python_command
from deskpet.signals.message import Stamp
from deskpet.storage.places import home

_SCRIPT = """\
exec >/dev/null 2>&1
{export}
input=$(cat)
now=$(date +%s.%N)
trap '' HUP INT
printf %s "$input" | {python} "$now" $$ "$@" &
"""


def script(module: str) -> str:
    export = ""
    if os.environ.get("DESKPET_HOME"):  # an editor that hosts the caller lacks the variable
        export = f'[ -n "$DESKPET_HOME" ] || export DESKPET_HOME={shlex.quote(str(home()))}'
    return _SCRIPT.format(python=shlex.join(python_command(module)), export=export)


def stamp_of(now: str, process: str) -> Stamp:
    """Where `date` has only whole seconds, the rising process number gives the order."""
    seconds, _, nanoseconds = now.partition(".")
    return int(seconds) * 10**9 + (int(nanoseconds) if nanoseconds.isdigit() else 0), int(process)
