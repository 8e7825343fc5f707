"""`sim`."""

from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from deskpet.commands.common import echo
from deskpet.commands.foreground import (
    TCP_PORT,
    no_browser_option,
    offer_page,
    page_port_option,
    until_stopped,
)
from deskpet.commands.pack_common import PACK, board_option
from deskpet.link.connection import chosen_port
from deskpet.link.simulators import announced
from deskpet.storage.places import home


@click.command()
@click.option("--headless", is_flag=True, help="No page: only the serial line.")
@click.option(
    "--listen",
    type=TCP_PORT,
    metavar="N",
    help="Put the serial line on this TCP port, where any user of this machine can connect.",
)
@click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where this pet is kept. Default: sim/ in deskpet's data folder.",
)
@click.option(
    "--pack", metavar="P", type=PACK, help="Flash this pack, and again whenever its files change."
)
@board_option
@click.option("--demo", is_flag=True, help="Show a throwaway pet this repository's last commits.")
@page_port_option
@no_browser_option
def sim(
    headless: bool,
    listen: int | None,
    state: Path | None,
    pack: str | None,
    colour: bool | None,
    demo: bool,
    page_port: int | None,
    no_browser: bool,
) -> None:
    """Run a simulated pet, with a page in your browser.

    It is the board's own firmware. While no board is plugged in, other commands and git hooks find
    it by themselves. Ctrl-C saves and stops it.

    \b
    Examples:
      deskpet sim
      deskpet sim --board pico
      deskpet sim --pack ./otter
      deskpet sim --headless --listen 7777
    """
    from deskpet.far.door import Door  # slow imports, which `--help` does without
    from deskpet.sim.demo import latest_commits
    from deskpet.sim.session import Session
    from deskpet.sim.simulator import is_running, simulate

    if demo and state:
        raise click.UsageError("The demo's pet is thrown away. Leave out --state or --demo.")
    commits = latest_commits(Path()) if demo else []
    usual = home() / "sim"
    # The studio can play on any pet, so it need not wait for the usual one.
    throwaway = demo or bool(pack and not state and is_running(usual))
    with until_stopped(), ExitStack() as stack:
        if throwaway:
            state = Path(stack.enter_context(TemporaryDirectory(prefix="deskpet-throwaway-")))
        state = (state or usual).expanduser()
        simulator = stack.enter_context(simulate(state, listen, colour=colour is not False))
        session = Session(simulator)
        if pack:
            session.follow_pack(pack)
        if demo:
            session.show_commits(commits, page=not headless)
        if not throwaway:
            session.keep_open(stack.enter_context(closing(Door(chosen_port(None)))))
        stack.enter_context(announced(simulator.url, throwaway=throwaway))
        url = None if headless else stack.enter_context(session.page(page_port))
        echo(f"Serial: {simulator.url}")
        if listen is not None:
            echo("Any user of this machine can connect to that line.", err=True)
        if url:
            offer_page(url, no_browser)
        echo("Ctrl-C stops it.", err=True)
        session.run(echo)
