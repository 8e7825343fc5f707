"""How the live model is doing, for `doctor`. Nothing here contacts the server."""

from dataclasses import dataclass

from deskpet import DeskpetError
from deskpet.live.config import load_config
from deskpet.live.ledger import read_ledger
from deskpet.live.reasons import explain


@dataclass(frozen=True)
class Health:
    """`summary` is for people. `last_reason` is why the last request gave no line, if so."""

    summary: str
    misconfigured: bool = False
    last_reason: str = ""


def health() -> Health:
    try:
        config = load_config()
        if config is None:
            return Health("The live model is off.")
        ledger = read_ledger()
    except (DeskpetError, OSError) as error:
        return Health(str(error), misconfigured=True)
    summary = (
        f"The live model is {config.model} at {config.host}. Today it has used "
        f"{ledger.requests} of {config.daily_budget} requests, and {ledger.accepted} gave a line."
    )
    if ledger.requests >= config.daily_budget:
        summary += " The budget is spent until tomorrow."
    if ledger.last_reason:
        summary += f" The last request failed with {explain(ledger.last_reason)}"
    return Health(summary, last_reason=ledger.last_reason)
