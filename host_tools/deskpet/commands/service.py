"""`service`."""

import time

import click

from deskpet import DeskpetError
from deskpet.commands.common import echo, port_option
from deskpet.commands.foreground import until_stopped
from deskpet.git import service as login_service
from deskpet.link.connection import chosen_port


@click.group()
def service() -> None:
    """Set the clock and deliver commits in the background.

    \b
    Example:
      deskpet service install
    """


@service.command()
@port_option
def install(port: str | None) -> None:
    """Start the service now and at each login, through systemd or launchd.

    \b
    Example:
      deskpet service install
    """
    port = chosen_port(port)
    file = login_service.install(port)
    echo(f"Started the service from {file}." + (f" It always uses {port}." if port else ""))


@service.command()
def remove() -> None:
    """Stop the service and delete its file.

    \b
    Example:
      deskpet service remove
    """
    echo("Removed the service." if login_service.remove() else "The service is not installed.")


@service.command()
@click.option("--once", is_flag=True, help="Do one round and leave.")
@port_option
def run(once: bool, port: str | None) -> None:
    """Do the service's work in this terminal.

    \b
    Example:
      deskpet service run
    """
    rounds = login_service.Rounds(port)
    if once:
        rounds.step()
        return
    complaint = ""
    with until_stopped(), login_service.running():
        while True:
            try:
                rounds.step()
            except (DeskpetError, OSError) as error:
                if str(error) != complaint:
                    echo(complaint := str(error), err=True)
            time.sleep(login_service.POLL_SECONDS)
