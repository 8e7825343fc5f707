"""Sending a compiled pack to a running pet."""

import base64
import struct
import zlib
from collections.abc import Callable

from deskpet import DeskpetError
from deskpet.link import turns
from deskpet.link.errors import PetAway, PetRefused
from deskpet.link.pet import Pet, Requester
from deskpet.link.replies import Shelf
from deskpet_firmware.link.frames import MAX_CHUNK_BYTES
from deskpet_firmware.pack import layout

_WINDOW_BITS = 12  # the board inflates with a 4 KB window


def has_colour(pet: Requester) -> bool:
    """An older pet does not say, and will refuse what follows."""
    return pet.request("packs").get("colour", False)


def packed(data: bytes) -> str:
    """Compressed as the board can inflate it, in base64."""
    return base64.b64encode(zlib.compress(data, 9, _WINDOW_BITS)).decode()


def flash_pack(
    pet: Requester, data: bytes, progress: Callable[[int], object] | None = None
) -> Shelf:
    """Store the pack, switch to it, and return the `packs` reply.

    `progress` is told the number of bytes sent so far.
    """
    checksum = _checksum(data)
    try:
        pet.request("pack_begin", bytes=len(data))
        for offset in range(0, len(data), MAX_CHUNK_BYTES):
            if isinstance(pet, Pet):  # a pet in this process has no port for others to wait at
                turns.note_progress(pet.port, 100 * offset // len(data))
            chunk = data[offset : offset + MAX_CHUNK_BYTES]
            pet.request("pack_chunk", offset=offset, data=packed(chunk))
            if progress:
                progress(offset + len(chunk))
    except PetAway as away:
        raise PetAway(f"{away} It keeps the pack that it had.", away.cause) from away
    except PetRefused as refusal:
        if refusal.code != "not_found":
            raise
        raise PetAway(
            "The pet restarted or gave up waiting, and keeps the pack that it had. Flash it again.",
            "unplugged",
        ) from refusal
    return pet.request("pack_end", checksum=checksum)


def _checksum(data: bytes) -> str:
    if len(data) < layout.HEADER_SIZE or not data.startswith(layout.MAGIC):
        raise DeskpetError("That is not a compiled pack. Make one with `deskpet pack build`.")
    *_, checksum = struct.unpack_from(layout.HEADER, data)
    return f"{checksum:08x}"
