"""The steps of an install. Each looks at the board afresh, so a cut-off install can be repeated."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Protocol

from deskpet import DeskpetError
from deskpet.care import backups
from deskpet.image import blank, toolchain
from deskpet.image.schema import BoardSpec
from deskpet.image.targets import RP2040, TARGETS, Chip
from deskpet.install import choices, locate, release, stock, uf2
from deskpet.install.archive import keep_files
from deskpet.install.drives import Drive, find_drives
from deskpet.install.identity import is_newer
from deskpet.install.repl import Repl, open_repl
from deskpet.install.survey import Survey, survey
from deskpet.link import Pet, PetAway, connect
from deskpet.link.flash import flash_pack
from deskpet.link.replies import Shelf
from deskpet_firmware import VERSION
from deskpet_firmware.pack.reader import Pack


class User(Protocol):
    def tell(self, text: str) -> None: ...

    def consent(self, question: str) -> None:
        """Raises unless the answer is yes."""

    def choose_board(self, names: list[str]) -> BoardSpec: ...

    def progress(self, total: int) -> AbstractContextManager[Callable[[int], object]]: ...


@dataclass
class Installer:
    user: User
    board: BoardSpec | None = None
    pack: bytes | None = None
    micropython: Path | None = None  # a UF2 file, or sources to build from
    port: str | None = None
    drive: Path | None = None
    freeze: bool | None = field(default=None, kw_only=True)  # where files would do too

    _backup: Path | None = None
    _pack_name: str | None = None  # built into the pet that was there

    def run(self) -> str:
        """The port of the running pet."""
        place = locate.find_board(self.port, self.drive)
        if isinstance(place, Drive):
            self.user.tell(f"Found a board in its bootloader, at {place.folder}.")
            port = self._flash(place, self._image(place.chip, None))
        else:
            port = self._update(place)
        with locate.await_pet(port) as pet:
            self._settle(pet)
        return port

    def _update(self, port: str) -> str:
        """For a board that runs MicroPython already."""
        self._back_up(port)
        with open_repl(port) as repl:
            found = self._survey(repl)
            if found.takes_files and not self._prefers_image(found):
                self._copy_files(repl, found)
                if self.board and blank.can_make(self.board.target):
                    self.user.tell("`deskpet install --freeze` would make it quicker and roomier.")
                return port
        image = self._image(found.chip, found)  # meanwhile the board's own program runs on
        others = find_drives()
        if self._backup:
            with locate.await_pet(port) as pet:
                pet.request("bootloader")
        else:
            with open_repl(port) as repl:
                # Another MicroPython may find the filesystem not to its size, and format it.
                self._make_room(repl, found.starters, found.other_files + found.saves)
                repl.enter_bootloader()
        return self._flash(locate.await_drive(self.drive, others), image)

    def _prefers_image(self, found: Survey) -> bool:
        """Unless told, an RP2040 gets an image that is ready: as files, the pet fills its RAM."""
        if self.micropython or self.freeze is not None:
            return bool(self.micropython or self.freeze)
        target = self._board(found.chip, found).target
        return not target.fits_as_files or (found.chip == RP2040 and blank.is_ready(target))

    def _back_up(self, port: str) -> None:
        try:
            with connect(port) as pet:
                if pet.hello["board"] == "sim":
                    raise DeskpetError(f"{port} is a simulator. Check --port and DESKPET_PORT.")
                self._backup = backups.keep_pet(pet)
                self._pack_name = pet.request("packs")["packs"][0]["name"]
        except PetAway as away:
            if away.cause not in ("silent", "protocol"):
                raise
        else:
            self.user.tell(f"Backed the pet up to {self._backup}.")

    def _survey(self, repl: Repl) -> Survey:
        found = survey(repl)
        major, minor = found.version
        self.user.tell(f"Found MicroPython {major}.{minor} on a {found.machine}.")
        if found.firmware and is_newer(found.firmware, VERSION):
            raise DeskpetError(
                f"The pet has firmware {found.firmware}, and {VERSION} may not read its save. "
                "Upgrade deskpet."
            )
        self._pack_name = self._pack_name or found.pack_name
        return found

    def _board(self, chip: Chip, found: Survey | None) -> BoardSpec:
        self.board = (
            self.board
            or (found and choices.board_as_found(found))
            or self.user.choose_board(choices.boards_with(chip))
        )
        choices.check_fit(self.board, chip, found.target_name if found else None)
        return self.board

    def _pack(self) -> bytes:
        return self.pack or choices.pack_as_found(self._pack_name)

    def _image(self, chip: Chip, found: Survey | None) -> uf2.Image:
        """The user's own file; or else a frozen image; or else the official release."""
        if not chip.uf2_family:
            url = release.release_url(self._board(chip, found).target)
            raise DeskpetError(
                f"deskpet cannot put MicroPython on an ESP32-S3. Write {url} to it with `esptool "
                "write-flash 0 FILE`, and repeat the command without --uf2 or --freeze."
            )
        if self.micropython and not self.micropython.is_dir():
            return self._given_image(self.micropython, chip, found)
        board, pack = self._board(chip, found), self._pack()
        if self.micropython or self.freeze or blank.can_make(board.target):
            if not blank.is_ready(board.target, self.micropython):
                self.user.tell(f"Building the image for {board.name}. A first build takes minutes.")
            image = blank.pet_image(board, pack, self.micropython)
            return uf2.parse_image(image, chip, "The image")
        stock.check_room(board.target)
        self.user.tell(f"Fetching MicroPython for the {board.target.title}.")
        image_of_release = release.download_release(board.target)
        self.user.tell(f"On that, the pet is slower and short of memory. {toolchain.cure()}")
        return image_of_release

    def _given_image(self, file: Path, chip: Chip, found: Survey | None) -> uf2.Image:
        image = uf2.read_image(file, chip)
        if not image.has_pet:
            stock.check_room(self._board(chip, found).target)
            self._pack()  # any question or refusal comes before the board is touched
        expected = self.board.target_name if self.board else found and found.target_name
        if image.target_name and expected and image.target_name != expected:
            raise DeskpetError(
                f"{file} is for the {TARGETS[image.target_name].title}, not the "
                f"{TARGETS[expected].title}. Use another file, or correct --board."
            )
        return image

    def _flash(self, drive: Drive, image: uf2.Image) -> str:
        self.user.tell(f"Copying the image to {drive.folder}.")
        port = locate.flash_and_await_port(drive, image.uf2, self.port)
        if not image.has_pet:
            with open_repl(port) as repl:
                if not (found := self._survey(repl)).takes_files:
                    raise DeskpetError(
                        "That MicroPython cannot run the pet. Repeat the command with version "
                        "1.25, or without --uf2."
                    )
                self._copy_files(repl, found)
        return port

    def _copy_files(self, repl: Repl, found: Survey) -> None:
        board = self._board(found.chip, found)
        stock.check_room(board.target)
        files = stock.pet_files(board, self._pack())
        obstacles = stock.in_the_way(found, files)
        if self._backup:  # the pet started, so its owner's boot.py does no harm
            obstacles = [name for name in obstacles if name != "boot.py"]
        program = found.other_files if obstacles else []
        self._make_room(repl, obstacles, program if self._backup else program + found.saves)
        self.user.tell(f"Copying the pet, wired as {board.name}.")
        with self.user.progress(sum(map(len, files.values()))) as advance:
            stock.copy_pet(repl, set(found.files) - set(obstacles), files, advance)

    def _make_room(self, repl: Repl, obstacles: list[str], to_keep: list[str]) -> None:
        if obstacles:
            self.user.consent(
                f"The board has another program ({', '.join(obstacles)}). Replace it, keeping a "
                "copy on this computer?"
            )
        if to_keep:
            self.user.tell(f"Kept the board's files in {keep_files(repl, to_keep)}.")
        stock.remove(repl, obstacles)

    def _settle(self, pet: Pet) -> None:
        if self._backup:
            state = backups.read_backup(self._backup)
            if pet.request("backup")["state"]["life"]["seed"] != state["life"]["seed"]:
                pet.request("restore", state=state)
                self.user.tell("The new MicroPython emptied the flash, so the pet is restored.")
        if self.pack:
            _take_up(pet, self.pack)


def _take_up(pet: Pet, data: bytes) -> Shelf:
    """Switch to the pack, sending it unless the pet has that very one."""
    pack = Pack(BytesIO(data))
    # A flashed pack is listed after the built-in one, and stands in for it.
    checksums = {entry["name"]: entry["checksum"] for entry in pet.request("packs")["packs"]}
    if checksums.get(pack.name) == pack.checksum:
        return pet.request("pack_use", name=pack.name)
    return flash_pack(pet, data)
