"""The steps of an install. Each looks at the board afresh, so a cut-off install can be repeated."""

from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Protocol

from deskpet import DeskpetError
from deskpet.care import backups
from deskpet.image import blank
from deskpet.image.fill import built_in_pack, fill_files, fill_image
from deskpet.image.schema import BoardSpec
from deskpet.image.targets import ESP32_S3, TARGETS, Chip
from deskpet.install import archive, choices, files, locate, uf2
from deskpet.install.drives import Drive, find_drives
from deskpet.install.identity import is_newer
from deskpet.install.repl import Repl, open_repl, patience
from deskpet.install.survey import SAVES, Survey, survey
from deskpet.link import Pet, PetAway, connect, turns
from deskpet.link.flash import flash_pack, has_colour
from deskpet.link.replies import Shelf
from deskpet.packs.locate import DEFAULT_PACK, pack_bytes, pack_for_screen
from deskpet_firmware import VERSION
from deskpet_firmware.pack.reader import Pack

_ESP32_RELEASE = "https://micropython.org/resources/firmware/ESP32_GENERIC_S3-20250415-v1.25.0.bin"


class User(Protocol):
    def tell(self, text: str) -> None: ...

    def consent(self, question: str) -> None:
        """Raises unless the answer is yes."""

    def choose_board(self, names: list[str]) -> BoardSpec: ...

    def progress(self, total: int) -> AbstractContextManager[files.Progress]: ...


@dataclass
class Installer:
    user: User
    board: BoardSpec | None = None
    pack: str | None = None
    micropython: Path | None = None  # a built image, or sources to build from
    port: str | None = None
    drive: Path | None = None

    # Of the pet that was there, if it answered.
    _name: str | None = None
    _pack_name: str | None = None

    def run(self) -> str:
        """The port of the running pet."""
        if self.pack:
            pack_bytes(self.pack)  # its faults are told before the board is touched
        place = locate.find_board(self.port, self.drive)
        # The turn is held throughout, or a waiting commit might reach a pet without its save.
        with ExitStack() as turn:
            if isinstance(place, Drive):
                self.user.tell(f"Found a board in its bootloader, at {place.folder}.")
                port = self._flash(place, self._image_for_bootloader(place.chip), turn)
            else:
                self._back_up(place)
                turn.enter_context(turns.take_turn(place, patience()))
                port = self._update(place, turn)
        with locate.await_pet(port) as pet:
            if self.pack:
                _take_up(pet, pack_for_screen(self.pack, has_colour(pet)))
        return port

    def _back_up(self, port: str) -> None:
        try:
            with connect(port) as pet:
                if pet.hello["board"] == "sim":
                    raise DeskpetError(f"{port} is a simulator. Check --port and DESKPET_PORT.")
                backup = backups.keep_pet(pet)
                self._pack_name = pet.request("packs")["packs"][0]["name"]
        except PetAway as away:
            if away.cause not in ("silent", "protocol"):
                raise
        else:
            self._name = backups.read_backup(backup)["life"]["name"]
            self.user.tell(f"Backed the pet up to {backup}.")

    def _update(self, port: str, turn: ExitStack) -> str:
        """For a board that runs MicroPython already."""
        with open_repl(port) as repl:
            found = survey(repl)
            major, minor = found.version
            self.user.tell(f"Found MicroPython {major}.{minor} on an {found.chip.name}.")
            if found.firmware and is_newer(found.firmware, VERSION):
                raise DeskpetError(
                    f"The pet has firmware {found.firmware}, and {VERSION} may not read its save. "
                    "Upgrade deskpet."
                )
            if found.chip == ESP32_S3:
                self._copy_files(repl, found)
                return port
            if image := self._given_image(found.chip, found.target_name):
                self._take_belongings(repl, found)
            else:
                board, pack = self._contents(repl, found)
                image = self._fill(board, pack)
                self._take_belongings(repl, found)
                choices.note_plan(board, pack)
            others = find_drives()
            repl.enter_bootloader()
        return self._flash(locate.await_drive(self.drive, others), image, turn, left=port)

    def _choose(self, chip: Chip, board: BoardSpec | None = None) -> BoardSpec:
        board = self.board or board or self.user.choose_board(choices.boards_with(chip))
        choices.check_fit(board, chip)
        return board

    def _contents(self, repl: Repl, found: Survey) -> tuple[BoardSpec, bytes]:
        """The wiring and the pack: as told, or else as found."""
        board = self._choose(found.chip, choices.board_as_found(found))
        if self.pack:
            return board, built_in_pack(self.pack, board)
        return board, choices.pack_as_found(repl, found, self._pack_name, board)

    def _image_for_bootloader(self, chip: Chip) -> bytes:
        if given := self._given_image(chip, None):
            return given
        if not (plan := choices.noted_plan(chip)):
            board = self._choose(chip)
            return self._fill(board, built_in_pack(self.pack or DEFAULT_PACK, board))
        board, pack = plan
        self.user.tell(f"Going on with the install that was cut off, wired as {board.name}.")
        board = self._choose(chip, board)
        pack = built_in_pack(self.pack, board) if self.pack else choices.renewed(pack, board)
        return self._fill(board, pack)

    def _given_image(self, chip: Chip, target_name: str | None) -> bytes | None:
        if not self.micropython or self.micropython.is_dir():
            return None
        image = uf2.read_image(self.micropython, chip)
        expected = self.board.target_name if self.board else target_name
        if expected and image.target_name and image.target_name != expected:
            raise DeskpetError(
                f"{self.micropython} is for the {TARGETS[image.target_name].title}, not the "
                f"{TARGETS[expected].title}. Use another file, or correct --board."
            )
        return image.uf2

    def _fill(self, board: BoardSpec, pack: bytes) -> bytes:
        if not blank.is_ready(self.micropython):
            self.user.tell("Compiling the firmware. A first build takes minutes.")
        return fill_image(blank.blank_for(board.target.chip, self.micropython), board, pack)

    def _take_belongings(self, repl: Repl, found: Survey) -> None:
        """The image may keep its filesystem elsewhere, so the files travel by this computer."""
        belongings = self._clear(repl, found, self._rivals(found))
        # What a cut-off install was carrying is the truth, unless an adopted pet lives here.
        waiting = archive.read(path := archive.in_transit(found.board_id))
        if waiting and self._name:
            self.user.tell(f"Kept the files of an unfinished install in {archive.keep(waiting)}.")
        archive.write(path, waiting | belongings if self._name else belongings | waiting)

    def _flash(self, drive: Drive, image: bytes, turn: ExitStack, left: str | None = None) -> str:
        self.user.tell(f"Copying the image to {drive.folder}.")
        port = locate.flash_and_await_port(drive, image, self.port)
        choices.forget_plan()
        if port != left:
            turn.close()
            turn.enter_context(turns.take_turn(port, patience()))
        with open_repl(port) as repl:
            self._return_belongings(repl, survey(repl))
        return port

    def _return_belongings(self, repl: Repl, found: Survey) -> None:
        files.remove(repl, found.pet_code)
        waiting = archive.read(path := archive.in_transit(found.board_id))
        # The save comes last, so that an adopted pet is a sign that all is back.
        names = sorted(files.differing(repl, found, waiting), key=lambda n: n.startswith(SAVES))
        with self.user.progress(sum(len(waiting[name]) for name in names)) as advance:
            files.write(repl, {name: waiting[name] for name in names}, advance)
        path.unlink(missing_ok=True)

    def _copy_files(self, repl: Repl, found: Survey) -> None:
        if self.micropython or not found.takes_files:
            raise DeskpetError(
                f"deskpet cannot put MicroPython on an ESP32-S3. Write {_ESP32_RELEASE} to it with "
                "`esptool write-flash 0 FILE`, and repeat the command without --uf2."
            )
        board, pack = self._contents(repl, found)
        pet = fill_files(blank.blank_for(found.chip), board, pack)
        obstacles = self._rivals(found) + files.in_the_way(found, pet)
        if obstacles or self._name is None:
            self._clear(repl, found, obstacles)
            found = survey(repl)
        self.user.tell(f"Copying the pet, wired as {board.name}.")
        with self.user.progress(sum(map(len, pet.values()))) as advance:
            files.copy_pet(repl, found, pet, advance)

    def _rivals(self, found: Survey) -> list[str]:
        """If the pet started, then its owner's boot.py does no harm."""
        return found.starters if self._name is None else []

    def _clear(self, repl: Repl, found: Survey, obstacles: list[str]) -> dict[str, bytes]:
        """Removes the obstacles, once their owner agrees, and gives the files that are left."""
        if obstacles:
            self.user.consent(
                f"The board has another program ({', '.join(obstacles)}). Replace it, keeping a "
                "copy on this computer?"
            )
        with self.user.progress(sum(found.files[name] for name in found.belongings)) as advance:
            belongings = files.read(repl, found.belongings, advance)
        if obstacles or (belongings and self._name is None):  # a pet that answered has its backup
            self.user.tell(f"Kept the board's files in {archive.keep(belongings)}.")
        files.remove(repl, obstacles)
        return {name: data for name, data in belongings.items() if name not in obstacles}


def _take_up(pet: Pet, data: bytes) -> Shelf:
    """Switch to the pack, sending it unless the pet has that very one."""
    pack = Pack(BytesIO(data))
    # A flashed pack is listed after the built-in one, and stands in for it.
    checksums = {entry["name"]: entry["checksum"] for entry in pet.request("packs")["packs"]}
    if checksums.get(pack.name) == pack.checksum:
        return pet.request("pack_use", name=pack.name)
    return flash_pack(pet, data)
