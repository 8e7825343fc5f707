"""Tells what kind of art some files, a folder or a zip hold."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from deskpet import DeskpetError
from deskpet.packs import MANIFEST
from deskpet.packs.archive import is_zip, unzipped
from deskpet.packs.importing import buddy, codex
from deskpet.packs.importing.aseprite import beside, plain_name
from deskpet.packs.importing.character import Animation, Character
from deskpet.packs.importing.names import IDLE, prefix_of, role_of, without_pets_name

_SUFFIXES = (".png", ".gif", ".webp", ".apng")
_DEEPEST = 3  # folders within folders
_NOT_ANIMATIONS = {"icon", "preview", "thumbnail", "screenshot", "logo", "cover"}
_NAMES_SHOWN = 8


@contextmanager
def character_in(paths: Sequence[Path], wanted: str) -> Iterator[Character]:
    """Good for as long as the block lasts. Of several coats, it is the one that `wanted` names."""
    first = paths[0]
    if len(paths) > 1 or not is_zip(first):
        yield _character(paths, wanted)
        return
    with unzipped(first) as folder:
        try:
            yield _in_folder(folder, wanted)
        except DeskpetError as error:
            raise DeskpetError(str(error).replace(str(folder), str(first))) from error


def _character(paths: Sequence[Path], wanted: str) -> Character:
    if len(paths) == 1 and paths[0].is_dir():
        return _in_folder(paths[0], wanted)
    if len(paths) == 1 and _is_described(paths[0]):
        siblings = (one for one in paths[0].parent.iterdir() if one.name.lower() in codex.MANIFESTS)
        return _described(
            next(siblings, paths[0]) if paths[0].suffix.lower() == ".webp" else paths[0]
        )
    for path in paths:
        if path.is_dir() or is_zip(path) or _is_described(path):
            raise DeskpetError(f"{path} is a whole pet. Give it as the only --art.")
    # A sheet may be named by its image, its JSON or both.
    images = [beside(path, ".png") if path.suffix.lower() == ".json" else path for path in paths]
    for image in images:
        if image.suffix.lower() not in _SUFFIXES:
            raise DeskpetError(f"{image} is not a PNG, a GIF or a WebP. Export it as one.")
        if not image.is_file():
            raise DeskpetError(f"There is no {image}. A sheet has the same name as its JSON.")
    return Character(_animations(list(dict.fromkeys(images))))


def _in_folder(folder: Path, wanted: str) -> Character:
    """The pet that lies least deep in it."""
    level = [folder]
    images: list[Path] = []
    for _ in range(1 + _DEEPEST):
        found = (path for one in level for path in sorted(one.glob("[!.]*")))
        inside = [path for path in found if path.name != "__MACOSX"]
        files, level = (
            [one for one in inside if one.is_file()],
            [one for one in inside if one.is_dir()],
        )
        if any(one.name == MANIFEST for one in files):
            raise DeskpetError(f"{folder} holds a pack already. Copy it with --from.")
        if described := sorted(filter(_is_described, files), key=lambda one: one.suffix.lower()):
            _check_is_one(folder, described)
            return _described(described[0])
        here = [one for one in files if _is_animation(one)]
        if idles := [one for one in here if role_of(plain_name(one.stem)) == IDLE]:
            _check_is_one(folder, idles)
            return _loose([one for one in here if one.parent == idles[0].parent], wanted)
        images = images or here
    if not images:
        raise DeskpetError(
            f"{folder} holds no pet.json, no manifest.json and no PNG, GIF or WebP image."
        )
    _check_is_one(folder, images)
    return _loose(images, wanted)


def _is_described(path: Path) -> bool:
    return path.name.lower() in (*codex.MANIFESTS, codex.SHEET, buddy.MANIFEST)


def _described(path: Path) -> Character:
    return buddy.read_buddy(path) if path.name.lower() == buddy.MANIFEST else codex.read_codex(path)


def _is_animation(path: Path) -> bool:
    words = plain_name(path.stem).split("_")
    return path.suffix.lower() in _SUFFIXES and _NOT_ANIMATIONS.isdisjoint(words)


def _check_is_one(folder: Path, files: list[Path]) -> None:
    names = sorted({str(one.parent.relative_to(folder)) for one in files})
    if len(names) > 1:
        shown = ", ".join(names[:_NAMES_SHOWN]) + (" and more" if names[_NAMES_SHOWN:] else "")
        raise DeskpetError(f"{folder} holds several pets: {shown}. Name the folder of one.")


def _animations(images: list[Path]) -> list[Animation]:
    names = without_pets_name([plain_name(one.stem) for one in images])
    return list(map(Animation, names, images))


def _loose(images: list[Path], wanted: str) -> Character:
    """black_idle.gif and red_idle.gif are two coats, and only one is taken."""
    animations = _animations(images)
    coats = sorted({prefix_of(one.name) for one in animations if role_of(one.name) == IDLE})
    if len(coats) < 2:
        return Character(animations, images[0].parent)
    named = [coat for coat in coats if f"_{coat}" in f"_{plain_name(wanted)}_"]
    taken = max(named, key=len, default=coats[0])

    def coat_of(name: str) -> str:
        return max(filter(name.startswith, coats), key=len, default=taken)

    others = ", ".join(coat.strip("_") for coat in coats if coat and coat != taken)
    note = f"There are other coats: {others}. To take one, put its name in the pack's name."
    chosen = [one for one in animations if coat_of(one.name) == taken]
    return Character(chosen, images[0].parent, notes=[note])
