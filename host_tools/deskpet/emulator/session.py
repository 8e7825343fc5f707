"""An emulated board that lasts: built from its name, found by commands, and kept when it stops."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from deskpet import DeskpetError
from deskpet.emulator.board import EmulatedBoard
from deskpet.emulator.pins import watch_free_pins
from deskpet.emulator.server import serve
from deskpet.image.blank import blank_for
from deskpet.image.boards import load_board
from deskpet.image.fill import built_in_pack, fill_image
from deskpet.image.targets import RP2040
from deskpet.link import Requester
from deskpet.link.replies import Screen
from deskpet.link.simulators import announced
from deskpet.packs.locate import DEFAULT_PACK
from deskpet.screens.mirror import ScreenMirror
from deskpet.storage.files import write_atomically
from deskpet.storage.locks import Taken, locked
from deskpet.storage.places import home


class Session(NamedTuple):
    board: EmulatedBoard
    url: str
    file: Path

    def keep_files(self) -> None:
        write_atomically(self.file, self.board.filesystem)


class PanelMirror(ScreenMirror):
    """Shows what the drivers have put on the panel, where a real pet's must be drawn again."""

    def __init__(self, board: EmulatedBoard) -> None:
        super().__init__()
        self._board = board

    def look(self, pet: Requester) -> tuple[Screen, Image.Image]:
        return pet.request("screen"), self._board.picture


@contextmanager
def emulated(name: str, tell: Callable[[str], None]) -> Iterator[Session]:
    """Each board has a pet of its own, which is kept as the bytes of its filesystem."""
    spec = load_board(name)
    if spec.target.chip != RP2040:
        raise DeskpetError(
            f"The {spec.target.title} cannot be emulated. Choose an RP2040 board, such as pico."
        )
    file = home() / "emulated" / f"{spec.name}.flash"
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(file.with_suffix(".lock"), patience=0))
        except Taken as error:
            raise DeskpetError(f"The emulated {spec.name} is already running.") from error
        tell(f"Starting the {spec.name} image. That can take half a minute.")
        pack = built_in_pack(DEFAULT_PACK, spec)
        with TemporaryDirectory(prefix="deskpet-") as folder:
            image = Path(folder, "pet.uf2")
            image.write_bytes(fill_image(blank_for(spec.target.chip), spec, pack))
            board = EmulatedBoard(image, name)
        if file.exists():
            board.filesystem = file.read_bytes()
        watch_free_pins(board, tell)
        board.run_until(lambda: any(board.screen))
        try:
            with serve(board, tcp_port=None) as url, announced(url, emulated=True):
                yield Session(board, url, file)
        finally:
            board.request("save")
            write_atomically(file, board.filesystem)
