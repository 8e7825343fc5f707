"""Keeps every released name importable from its old place.

Each commit pays for this import, so it takes nothing that Python has not loaded already.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

# Old place: new place, both under `deskpet`. A place is a module, or `module:name`.
MOVED = {
    "backups": "care.backups",
    "commands.git:test": "commands.jobs:test",
    "commands.staying": "commands.foreground",
    "describe": "care.describe",
    "devices": "emulator.parts",
    "devices.device": "emulator.parts.device",
    "devices.mpr121": "emulator.parts.mpr121",
    "devices.oled": "emulator.parts.oled",
    "errors:DeskpetError": ":DeskpetError",
    "files": "storage.files",
    "git.hooks:hook_health": "git.health:hook_health",
    "git.reflog:is_new_work": "git.new_work:is_new_work",
    "git.reflog:original_of": "git.new_work:original_of",
    "install.finding": "install.locate",
    "install.keeping": "install.archive",
    "install.prompt": "install.repl",
    "install.prompt:Prompt": "install.repl:Repl",
    "install.prompt:open_prompt": "install.repl:open_repl",
    "live.manners": "live.vetting",
    "locks": "storage.locks",
    "packs.art_sheets:MAX_IMAGE_FRAMES": "packs.art_files:MAX_IMAGE_FRAMES",
    "packs.art_sheets:MAX_IMAGE_PIXELS": "packs.art_files:MAX_IMAGE_PIXELS",
    "packs.art_sheets:MAX_IMAGE_SIDE": "packs.art_files:MAX_IMAGE_SIDE",
    "page.watcher": "watch.watcher",
    "places": "storage.places",
    "problems": "parsing.problems",
    "service": "git.service",
    "species": "care.species",
    "text": "parsing.text",
    "toml_file": "parsing.toml_file",
    "versioned": "storage.versioned",
}

_PREFIX = "deskpet."
_OLD_MODULES = {place.partition(":")[0] for place in MOVED}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(_PREFIX) or name.removeprefix(_PREFIX) not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        # A package that has gone may have left a folder of caches, which has no loader.
        if spec is None or spec.loader is None:
            spec = ModuleSpec(name, None, is_package=True)
        spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    """Runs what remains of a module, if anything does, and has it forward the names it lacks."""

    def __init__(self, remains: object) -> None:
        self._remains = remains

    def __getattr__(self, name: str) -> object:
        return getattr(self._remains, name)  # `python -m` and tracebacks ask for code and source

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix(_PREFIX)
        vars(module)["__getattr__"] = lambda name: _forward(old, name)
        if self._remains:
            self._remains.exec_module(module)  # type: ignore[attr-defined]
        else:
            vars(module)["__all__"] = _names_once_in(old)


def _names_once_in(old: str) -> list[str]:
    whole = dir(import_module(_PREFIX + MOVED[old])) if old in MOVED else []
    single = [place.partition(":")[2] for place in MOVED if place.startswith(f"{old}:")]
    return [name for name in whole + single if not name.startswith("_")]


def _forward(old: str, name: str) -> object:
    place = MOVED.get(f"{old}:{name}") or MOVED.get(old)
    if place is None:
        raise AttributeError(f"module '{_PREFIX}{old}' has no attribute '{name}'")
    module, _, new_name = place.partition(":")
    return getattr(import_module(f"{_PREFIX}{module}".rstrip(".")), new_name or name)
