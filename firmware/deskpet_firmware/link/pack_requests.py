"""Requests that list, read, flash, choose and remove packs."""

from binascii import a2b_base64

from ..brain import fields
from ..compat import const
from ..hints import Json
from ..pack import layout
from ..pack.reader import PackError
from ..pet import Pet
from . import frames
from .frames import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..pack.upload import Upload


_MAX_NAME = const(64)
_BYTES_A_REPLY = const(3072)
_KEPT_FREE = const(131072)  # for saves, and for littlefs to level their wear over


def packs(pet: Pet, request: Json) -> Json:
    colour = pet.board.has_colour
    return {
        "packs": pet.shelf.listing(),
        "free": _room(pet),
        "format": layout.COLOUR_FORMAT if colour else layout.FORMAT,
        "colour": colour,
    }


def pack_read(pet: Pet, request: Json) -> Json:
    name = _known_name(pet, request)
    offset = fields.integer(request, "offset", 0, layout.MAX_COLOUR_PACK_BYTES)
    return {"data": fields.text_of(pet.shelf.read(name, offset, _BYTES_A_REPLY))}


def pack_begin(pet: Pet, request: Json) -> Json:
    most = layout.MAX_COLOUR_PACK_BYTES if pet.board.has_colour else layout.MAX_PACK_BYTES
    size = fields.integer(request, "bytes", layout.HEADER_SIZE, most)
    room = _room(pet) + (pet.upload.received if pet.upload else 0)
    if size > room:
        raise Refusal("no_space", f"the pack has {size} bytes, and {room} are free")
    pet.end_upload()
    pet.begin_upload(size)
    return {}


def pack_chunk(pet: Pet, request: Json) -> Json:
    upload = _upload(pet)
    offset = fields.integer(request, "offset", 0, upload.size)
    upload.write(offset, inflated(pet, request, frames.MAX_CHUNK_BYTES))
    pet.presenter.stage.show_progress(upload.percent())
    return {"received": upload.received}


def pack_end(pet: Pet, request: Json) -> Json:
    checksum = fields.text(request, "checksum", 8)
    if not pet.upload and checksum == pet.shelf.active.checksum:
        return packs(pet, request)  # sent again because its reply was lost
    upload = _upload(pet)
    try:
        name = upload.finish(checksum, pet.board.has_colour)
        pet.choose_pack(name, lambda: pet.shelf.add(upload.path, name))
    except PackError as error:
        raise Refusal("bad_pack", str(error))
    finally:
        pet.end_upload()
    return _greet(pet, request)


def pack_use(pet: Pet, request: Json) -> Json:
    name = _known_name(pet, request)
    try:
        pet.shelf.check(name)
    except PackError as error:
        raise Refusal("bad_pack", f"'{name}' is damaged: {error}")
    pet.choose_pack(name)
    return _greet(pet, request)


def pack_remove(pet: Pet, request: Json) -> Json:
    name = fields.text(request, "name", _MAX_NAME)
    if pet.shelf.is_flashed(name):
        pet.remove_pack(name)
        return _greet(pet, request)
    if name and name == pet.shelf.last_removed:
        return packs(pet, request)  # sent again because its reply was lost
    _known_name(pet, request)
    raise ValueError(f"'{name}' is built in, and stays as the pack to fall back on")


def inflated(pet: Pet, request: Json, most: int) -> bytes:
    """The request's `data`, which is base64 of a zlib stream."""
    packed = a2b_base64(fields.text(request, "data", frames.MAX_FRAME_BYTES))
    data = pet.board.system.inflate(packed, most + 1)
    if len(data) > most:
        raise ValueError(f"'data' may hold at most {most} bytes")
    return data


def _greet(pet: Pet, request: Json) -> Json:
    pet.acknowledge("greet")
    return packs(pet, request)


def _known_name(pet: Pet, request: Json) -> str:
    name = fields.text(request, "name", _MAX_NAME)
    if not pet.shelf.has(name):
        raise Refusal("not_found", f"the pet has no pack named '{name}'")
    return name


def _upload(pet: Pet) -> "Upload":
    if not pet.upload:
        raise Refusal("not_found", "no pack is being flashed")
    return pet.upload


def _room(pet: Pet) -> int:
    return max(0, pet.board.system.flash_free() - _KEPT_FREE)
