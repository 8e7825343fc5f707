"""`make dist`: a wheel that carries a blank for each target, and the rest of a release."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from deskpet import DeskpetError
from deskpet.image.blank import build_blank, file_name, fill
from deskpet.image.boards import load_board, shipped_boards
from deskpet.image.targets import TARGETS
from deskpet.packs.locate import DEFAULT_PACK, pack_bytes

_CHECKOUT = Path(__file__).resolve().parents[3]
_LICENCES = (_CHECKOUT / "LICENSE", Path(__file__).with_name("third-party-licences.txt"))


def make_dist(folder: Path) -> None:
    """`folder` gets the wheel, a UF2 for each shipped board, the licences and their checksums."""
    targets = [target for target in TARGETS.values() if target.image_limit]
    # A board with a release is a bare one, to which its owner may wire a colour display.
    targets += [target.with_lcd() for target in targets if target.has_release]
    blanks = {target: build_blank(target) for target in targets}
    folder.mkdir(parents=True)
    with TemporaryDirectory() as ready:
        for target, blank in blanks.items():
            Path(ready, file_name(target)).write_bytes(blank)
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "--outdir", folder, _CHECKOUT],
            env=os.environ | {"DESKPET_BLANKS": ready},  # for host_tools/hatch_build.py
            check=True,
        )
    for board in map(load_board, shipped_boards()):
        if board.target in blanks:
            image = fill(blanks[board.target], board, pack_bytes(DEFAULT_PACK))
            (folder / f"deskpet-{board.name}.uf2").write_bytes(image)
    for licence in _LICENCES:
        shutil.copy(licence, folder)
    sums = [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n"
        for file in sorted(folder.iterdir())
    ]
    (folder / "SHA256SUMS").write_text("".join(sums))


if __name__ == "__main__":
    try:
        make_dist(Path(sys.argv[1]))
    except DeskpetError as error:
        sys.exit(str(error))
