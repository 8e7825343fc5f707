"""The laptop side of deskpet."""

from deskpet import aliases

aliases.install()


class DeskpetError(Exception):
    """Printed without a traceback, so its message names the cause and the cure."""
