"""Options and output that commands share."""

import json
from typing import Any

import click

from deskpet.parsing.text import is_text

port_option = click.option(
    "--port",
    metavar="PORT",
    help="Serial device or pyserial URL. Default: $DESKPET_PORT, or the pet found by handshake.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
label_option = click.option("--label", default="", help="A word or two for the pet to show.")


def echo_json(value: Any) -> None:
    click.echo(json.dumps(value))


def printable(text: str) -> str:
    """Text from a user, pack or device, with nothing left that a terminal would obey."""
    return "".join(c if is_text(c) or c == "\n" else ascii(c)[1:-1] for c in text)


def echo(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def complain(message: str) -> None:
    """For a fault that does not stop the command, amid the output of other programs."""
    echo(f"deskpet: {message}", err=True)
