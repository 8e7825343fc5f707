"""The script in a repository's git folder that starts deskpet in the background.

All that is particular to this machine is here, so hooks hold only `CALL`, which does nothing in a
repository without the script. Released hooks rely on its name and on the module that it runs.
"""

import os
import re
import shlex
import sys
from pathlib import Path

from deskpet.storage.files import write_atomically
from deskpet.storage.places import home

_NAME = "deskpet-hook"

# Each git process adds milliseconds to the commit, so git is asked only where files fall short.
CALL = (
    f'(d=${{GIT_DIR:-.git}}; [ -f "$d/{_NAME}" ] || d=$(git rev-parse --git-common-dir); '
    f'. "$d/{_NAME}") >/dev/null 2>&1 || : # deskpet'
)

_SCRIPT = """\
# Written by `deskpet hook install`, format 1. The calling hook sets $d to this folder.
python={python}
{export}
own=${{GIT_DIR:-.git}}
[ "${{1-}}" = 1 ] && exit 0 # a squash merge commits nothing
[ -d "$own/rebase-merge" ] && exit 0 # no Python for each step of a rebase
# Read now: by the time that Python is up, HEAD may have moved on.
read -r _ branch <"$own/HEAD" && read -r sha <"$d/$branch" || sha=$(git rev-parse HEAD)
trap '' HUP INT
"$python" -E -P -m deskpet.git.hooked "$sha" </dev/null &
"""


def path(git_dir: Path) -> Path:
    return git_dir / _NAME


def write(git_dir: Path) -> None:
    export = ""
    if os.environ.get("DESKPET_HOME"):  # graphical clients lack the shell's variables
        export = f'[ -n "${{DESKPET_HOME-}}" ] || export DESKPET_HOME={shlex.quote(str(home()))}'
    script = _SCRIPT.format(python=shlex.quote(Path(sys.executable).as_posix()), export=export)
    write_atomically(path(git_dir), os.fsencode(script))


def interpreter(git_dir: Path) -> str:
    """The Python that the script starts, or "" if it names none."""
    match = re.search(r"^python=(.+)$", os.fsdecode(path(git_dir).read_bytes()), re.MULTILINE)
    return shlex.split(match[1])[0] if match else ""
