"""Reads a TOML file into a pydantic model, with errors that name the file, key and cure."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from deskpet import DeskpetError
from deskpet.parsing.problems import Problem, SourceError, did_you_mean
from deskpet.storage.files import read_text

Model = TypeVar("Model", bound=BaseModel)

MAX_KEY_PARTS = 16  # tomllib's time and memory grow with the square of a key's parts

# Closing quotes are optional, so that no text is scanned twice.
_KEY_PART = r"""(?: [\w-]++ | "(?:[^"\\\n]|\\.)*+"?+ | '[^'\n]*+'?+ )"""
_TOKEN = re.compile(
    rf"""\#.*
       | "{{3}} (?: [^"\\] | \\[\s\S] | "(?!"") )*+ "{{0,5}}
       | '{{3}} (?: [^'] | '(?!'') )*+ '{{0,5}}
       | (?P<long_key> {_KEY_PART} (?: [ \t]*+ \. [ \t]*+ {_KEY_PART} ){{{MAX_KEY_PARTS}}} )
       | {_KEY_PART}""",
    re.VERBOSE,
)

_IN_TOML_TERMS = {
    "missing": "This key is missing. Add it.",
    "list_type": "This must be a list. Put it in [square brackets].",
    "int_type": "This must be a whole number, with no quotes.",
    "tuple_type": "This must be a list. Put it in [square brackets].",
    "string_type": 'This must be text. Put it in "double quotes".',
    "dict_type": "This must be a table: a [heading] with keys under it, or { key = value }.",
    "model_type": "This must be a table: a [heading] with keys under it, or { key = value }.",
}


class Table(BaseModel):
    """A TOML table in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _offer_keys(cls, table: Any) -> Any:
        """An error carries only the value at fault, so give an unknown key the known ones."""
        if not isinstance(table, dict):
            return table
        known = [field.alias or name for name, field in cls.model_fields.items()]
        return {key: value if key in known else known for key, value in table.items()}


class Versioned(BaseModel):
    """A whole file, with a `format` number."""

    NEWEST: ClassVar[int] = 1
    format: int = Field(ge=1, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer(cls, table: Any) -> Any:
        """Runs first: a newer format's keys would only draw misleading complaints."""
        version = table.get("format") if isinstance(table, dict) else None
        if isinstance(version, int) and version > cls.NEWEST:
            raise ValueError(
                f"This file has format {version}, and this deskpet reads up to format "
                f"{cls.NEWEST}. Upgrade deskpet."
            )
        return table


def one_of(choices: Collection[str]) -> AfterValidator:
    """For `Annotated[str, one_of(names)]`, as a value or as the key of a dict."""

    def check(name: str) -> str:
        if name not in choices:
            raise ValueError(f"'{name}' is unknown. {did_you_mean(name, choices)}")
        return name

    return AfterValidator(check)


def load(path: Path, model: type[Model], limit: int = 1 << 20) -> Model:
    return validate(path, parse(path, limit), model)


def validate(path: Path, document: dict[str, Any], model: type[Model]) -> Model:
    """Raises SourceError with all that is wrong. A validator's ValueError is shown as written."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise SourceError(
            Problem(path, _key(document, fault), _message(fault, model)) for fault in error.errors()
        ) from error


def parse(path: Path, limit: int = 1 << 20) -> dict[str, Any]:
    try:
        text = read_text(path, limit)
        if not (line := _line_of_long_key(text)):
            return tomllib.loads(text)
        message = f"The key on line {line} has over {MAX_KEY_PARTS} dotted parts. Shorten it."
    except FileNotFoundError:
        message = "There is no such file. Check the path."
    except (ValueError, RecursionError) as error:
        cure = (
            "Join the two."
            if any(sign in str(error) for sign in ("twice", "overwrite"))
            else "Check the commas and brackets there, and for curly quotes or a no-break space."
        )
        message = f"This is not valid TOML: {error}. {cure}"
    except DeskpetError as error:
        message = "This file " + str(error).removeprefix(f"{path} ")
    raise SourceError([Problem(path, "", message)])


def _line_of_long_key(text: str) -> int:
    """0 if there is none. Dots in strings and comments do not count."""
    found = next((token for token in _TOKEN.finditer(text) if token["long_key"]), None)
    return text.count("\n", 0, found.start()) + 1 if found else 0


def _key(document: Any, fault: ErrorDetails) -> str:
    """The path to a fault as the author wrote it, without the steps that pydantic adds."""
    key = ""
    for step in fault["loc"]:
        if isinstance(document, list) and isinstance(step, int) and step < len(document):
            key, document = f"{key}[{step + 1}]", document[step]
        elif isinstance(document, dict) and step in document:
            key, document = f"{key}.{step}", document[step]
    if fault["type"] == "missing" and isinstance(document, dict):
        key += f".{fault['loc'][-1]}"
    return key.removeprefix(".")


def _message(fault: ErrorDetails, model: type[BaseModel]) -> str:
    if fault["type"] == "extra_forbidden":
        key = str(fault["loc"][-1])
        if key in model.model_fields:
            return "This key does not belong under a [heading]. Move it to the top of the file."
        return f"This key does not belong here. {did_you_mean(key, fault['input'])}"
    if fault["type"] == "missing" and isinstance(fault["loc"][-1], int):
        return "This list is too short. Write it like [x, y]."
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    return _IN_TOML_TERMS.get(fault["type"], f"{fault['msg']}.")
