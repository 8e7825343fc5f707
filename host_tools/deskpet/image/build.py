"""Freezing modules into MicroPython, as a UF2 image."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from deskpet import DeskpetError
from deskpet.image import toolchain
from deskpet.image.modules import write
from deskpet.image.targets import Target
from deskpet.storage import places
from deskpet.storage.locks import locked

_FLASH_BASE = 0x10000000
_LOG_LINES_SHOWN = 15
# The port's own modules mount the filesystem. The pet needs none of its other defaults.
_MANIFEST = 'freeze("$(PORT_DIR)/modules")\nfreeze("modules")\n'


def build_image(target: Target, modules: Mapping[str, bytes], tree: Path | None = None) -> bytes:
    """The UF2. Boards with one target share a build folder, so only the first build is slow."""
    if target.image_limit is None:
        raise DeskpetError(
            f"The {target.title} has no frozen image: it runs the pet on stock MicroPython. "
            "Use `deskpet install`."
        )
    tree = toolchain.find_tree(tree)
    tree_id = hashlib.sha256(bytes(tree)).hexdigest()[:8]
    folder = toolchain.CACHE / "builds" / f"{target.micropython_board}-{tree_id}"
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / "lock"):
        _stage(modules, folder)
        if not (folder / "Makefile").exists():
            _configure(target, tree, folder)
        _run(folder, "cmake", "--build", ".", "--parallel", str(os.cpu_count() or 1))
        excess = (folder / "firmware.bin").stat().st_size - target.image_limit
        if excess > 0:
            raise DeskpetError(
                f"The image is {excess:,} bytes too large for the {target.title}, and would "
                "overlap its filesystem. Freeze a smaller pack, then add this one with "
                "`deskpet pack flash`."
            )
        _run(
            folder,
            *(sys.executable, tree / "tools/uf2conv.py", "--convert", "firmware.bin"),
            *(f"--base={_FLASH_BASE:#x}", f"--family={target.chip.uf2_family:#x}", "-o", "pet.uf2"),
        )
        return (folder / "pet.uf2").read_bytes()


def _stage(modules: Mapping[str, bytes], folder: Path) -> None:
    # MicroPython goes by file times and misses a removed module, so all are frozen afresh.
    for stale in ("modules", "frozen_mpy"):
        shutil.rmtree(folder / stale, ignore_errors=True)
    (folder / "frozen_content.c").unlink(missing_ok=True)
    write(modules, folder / "modules")
    (folder / "manifest.py").write_text(_MANIFEST)


def _configure(target: Target, tree: Path, folder: Path) -> None:
    port = tree / "ports/rp2"
    definition = port / "boards" / target.micropython_board
    for ours in places.BOARDS.glob(f"*/{target.micropython_board}"):
        # A copy, because the cached build outlives the checkout or installation that began it.
        definition = shutil.copytree(ours, folder / ours.name, dirs_exist_ok=True)
    _run(folder, "make", "-C", tree / "mpy-cross")
    _run(
        folder,
        *("cmake", "-G", "Unix Makefiles", "-S", port, "-B", "."),
        f"-DMICROPY_BOARD={target.micropython_board}",
        f"-DMICROPY_BOARD_DIR={definition}",
        f"-DMICROPY_FROZEN_MANIFEST={folder / 'manifest.py'}",
        f"-DPython3_EXECUTABLE={Path(sys.executable).resolve()}",
        "-DPICO_NO_PICOTOOL=1",
    )


def _run(folder: Path, *command: str | Path) -> None:
    log = folder / "build.log"
    with log.open("wb") as output:
        result = subprocess.run(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT)
    if result.returncode:
        ending = log.read_text(errors="replace").splitlines()[-_LOG_LINES_SHOWN:]
        advice = f"The build failed; {log} has the rest. Delete that folder to start afresh."
        raise DeskpetError("\n".join([advice, *ending]))
