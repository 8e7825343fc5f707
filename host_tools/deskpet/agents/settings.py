"""Putting our hooks into an agent's settings, and taking them out again."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from deskpet import DeskpetError
from deskpet.agents import command, plugin
from deskpet.agents.catalogue import AGENTS
from deskpet.parsing.json_text import JsonText, Steps
from deskpet.signals.message import opaque_id
from deskpet.storage import versioned
from deskpet.storage.files import PRIVATE, read_as_saved, write_atomically
from deskpet.storage.places import home

_NEW_FILE = "{}\n"


def install(name: str) -> Path:
    file = AGENTS[name].settings_file()
    if plugin.is_plugin(file):
        plugin.install(file)
        _write_record(file, {})
    else:
        _add_hooks(name, file)
    return file


def remove(file: Path) -> bool:
    """False if there was nothing to remove."""
    removed = plugin.remove(file) if plugin.is_plugin(file) else _remove_hooks(file)
    _record(file).unlink(missing_ok=True)
    return removed


def has_hooks(file: Path) -> bool:
    return command.is_named_in(file)


def was_installed(file: Path) -> bool:
    """And never removed, though the agent may have dropped the hooks since."""
    return has_hooks(file) or _record(file).exists()


def installed_files() -> list[Path]:
    """Also those that a variable named at the time of `install`."""
    files = [agent.settings_file().absolute() for agent in AGENTS.values()]
    for record in sorted(home().glob("agents/*.json")):
        if noted := versioned.read(record, file=str):
            files.append(Path(noted["file"]))
    return [file for file in dict.fromkeys(files) if was_installed(file)]


def document(file: Path) -> Any:
    return _parse(file, _read(file)).value()


def places(file: Path) -> list[Steps]:
    """Of our hooks."""
    return list(_ours(_parse(file, _read(file))))


def commands(file: Path) -> list[str]:
    settings = _parse(file, _read(file))
    return [_command(settings, steps) for steps in _ours(settings)]


def _add_hooks(name: str, file: Path) -> None:
    before, call = _read(file), command.command(name)
    settings = _parse(file, before)
    wanted = {
        event: ({"matcher": matcher} if matcher else {})
        | {"hooks": [{"type": "command", "command": call}]}
        for event, matcher in AGENTS[name].matchers().items()
    }
    command.write_script()
    present = list(_ours(settings))
    if not present:
        _note_empty_places(file, settings, before)
    for steps in present:
        _replace_call(settings, steps, call)
    if "hooks" not in settings.value():
        settings.append((), {}, "hooks")
    for event, group in wanted.items():
        if event not in settings.value()["hooks"]:
            settings.append(("hooks",), [], event)
        if all(steps[1] != event for steps in present):
            settings.append(("hooks", event), group)  # last, since Codex trusts a hook by its place
    if settings.text != before:
        _write(file, settings.text)


def _remove_hooks(file: Path) -> bool:
    settings = _parse(file, _read(file))
    if not any(_ours(settings)):
        return False
    if (text := _without_ours(file, settings)) is None:
        file.resolve().unlink()
        with suppress(OSError):  # the agent has put files of its own there
            file.parent.rmdir()
    else:
        _write(file, text)
    return True


def _ours(settings: JsonText) -> Iterator[Steps]:
    for event, groups in settings.value().get("hooks", {}).items():
        for place, group in _objects_in(groups):
            for index, hook in _objects_in(group.get("hooks")):
                if command.CALL.search(str(hook.get("command"))):
                    yield "hooks", event, place, "hooks", index


def _command(settings: JsonText, hook: Steps) -> str:
    return str(json.loads(settings.source((*hook, "command"))))


def _replace_call(settings: JsonText, hook: Steps, call: str) -> None:
    before = _command(settings, hook)
    if (after := command.CALL.sub(lambda _: call, before)) != before:
        settings.replace((*hook, "command"), json.dumps(after, ensure_ascii=False))


def _objects_in(value: Any) -> list[tuple[int, dict[str, Any]]]:
    items = value if isinstance(value, list) else []
    return [(index, item) for index, item in enumerate(items) if isinstance(item, dict)]


def _without_ours(file: Path, settings: JsonText) -> str | None:
    """What held only our hooks goes too, unless it was there before. None is no file at all."""
    noted = versioned.read(_record(file), empty=dict)
    was_empty: dict[str, Any] = noted["empty"] if noted else {}
    while steps := next(_ours(settings), None):
        if not command.CALL.fullmatch(_command(settings, steps)):
            _replace_call(settings, steps, command.idle_command())  # so that the rest runs on
            continue
        settings.remove(steps)
        for holder, whole in [(steps[:4], steps[:3]), (steps[:2],) * 2, (steps[:1],) * 2]:
            if settings.source(holder)[1:-1].strip():
                break
            if (source := was_empty.get(_name_of(holder))) is not None:
                settings.replace(holder, source)
                break
            settings.remove(whole)
    if settings.source(())[1:-1].strip():
        return settings.text
    original: str | None = was_empty.get("", settings.text)
    return original


def _note_empty_places(file: Path, settings: JsonText, text: str | None) -> None:
    """Only these are kept for `remove`: the rest of the file may hold secrets."""
    whole = settings.value()
    empty: dict[str, str | None] = {} if whole else {"": text}
    holders: dict[Steps, Any] = {("hooks",): whole.get("hooks")}
    holders |= {("hooks", event): groups for event, groups in whole.get("hooks", {}).items()}
    for steps, value in holders.items():
        if value in ([], {}):
            empty[_name_of(steps)] = settings.source(steps)
    _write_record(file, empty)


def _write_record(file: Path, empty: dict[str, str | None]) -> None:
    _record(file).parent.mkdir(exist_ok=True)
    write_atomically(_record(file), versioned.encode(empty=empty, file=str(file.absolute())))


def _name_of(steps: Steps) -> str:
    return ".".join(map(str, steps))


def _record(file: Path) -> Path:
    return home() / "agents" / f"{opaque_id(str(file.absolute()))}.json"


def _read(file: Path) -> str | None:
    return read_as_saved(file) if file.exists() else None


def _parse(file: Path, text: str | None) -> JsonText:
    settings = JsonText(text if text and text.strip("\ufeff \t\r\n") else _NEW_FILE)
    try:
        whole = settings.value()
    except (ValueError, RecursionError) as error:
        raise DeskpetError(f"{file} is not valid JSON: {error}. Correct it first.") from error
    hooks = whole.get("hooks", {}) if isinstance(whole, dict) else None
    events = {rule.event for agent in AGENTS.values() for rule in agent.rules}
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(e, []), list) for e in events):
        raise DeskpetError(
            f'{file} must be an object, with a list for each event in its "hooks". '
            "Correct it first."
        )
    return settings


def _write(file: Path, text: str) -> None:
    file.resolve().parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, text.encode(errors="surrogateescape"), PRIVATE)
