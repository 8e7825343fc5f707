"""Answers another machine as a pet would, but only about its signals, commits and moments.

Its signals join this laptop's own. Its commits go straight through, so that they wait over there
until the pet itself has saved them.
"""

import time

from deskpet import DeskpetError
from deskpet.link import PetAway, PetRefused, Reply, connect
from deskpet.link.connection import chosen_port
from deskpet.signals import courier, listing, names
from deskpet.signals.mailbox import Mailbox
from deskpet.signals.message import Request, Signal, new_number, opaque_id
from deskpet_firmware import VERSION
from deskpet_firmware.brain import fields, kinds
from deskpet_firmware.link.frames import PROTOCOL
from deskpet_firmware.link.signal_requests import signal_in

_EVENT_FIELDS = ("id", "kind", "situation", "day", "guessed", "silent", "apart", "batch")
_MOST_LISTED = 64
_MAX_HOSTNAME = 255


class Relay:
    """For one connection."""

    def __init__(self, port: str | None) -> None:
        self._port = port
        self._machine = "another machine"

    def answer(self, request: Request) -> Reply:
        try:
            reply = self._carry_out(request)
        except PetAway as away:
            reply = {"error": "away", "detail": str(away)}
        except PetRefused as refusal:
            reply = {"error": refusal.code, "detail": refusal.detail}
        except ValueError as error:
            reply = {"error": "bad_request", "detail": str(error)}
        except (DeskpetError, OSError) as error:
            reply = {"error": "failed", "detail": str(error)}
        tag = request.get("tag")
        return {"boot": 0, **reply, "tag": tag if isinstance(tag, int) else None}

    def _carry_out(self, request: Request) -> Reply:
        match request.get("op"), request.get("kind"):
            case "hello", _:
                return self._hello(request)
            case "signal", _:
                return self._signal(request)
            case "signals", _:
                return self._signals()
            case "moments", _:
                return self._pass_on(request)
            case "event", str(kind) if kinds.is_work(kind):
                return self._pass_on(request, *_EVENT_FIELDS)
            case "save", _:
                return self._pass_on(request, "force")
        raise PetRefused(
            "not_allowed", "from another machine it takes only signals, commits and moments"
        )

    def _hello(self, request: Request) -> Reply:
        if "machine" in request:
            self._machine = fields.printable(request, "machine", _MAX_HOSTNAME) or self._machine
        hello = {"protocol": PROTOCOL, "firmware": VERSION, "board": "far"}
        return hello | {"uid": "", "pack": "", "window": 0}

    def _signal(self, request: Request) -> Reply:
        given = signal_in(request, names.MAX_NAME)
        made_up = "made_up" in request and fields.flag(request, "made_up")
        signal = Signal(
            opaque_id(self._machine, given.id),  # so that it cannot end another machine's
            given.state,
            stamp=(time.time_ns() - given.age * 10**9, 0),
            number=given.number or new_number(),
            label="" if made_up else given.label,
            made_up=names.on_machine(given.label, self._machine),
            ttl=given.age + given.ttl,
            machine=self._machine,
            id_there=given.id,
        )
        courier.send_without_waiting(signal, self._port)
        return {"signal": self._signals()["signal"]}

    def _signals(self) -> Reply:
        """Only its own, and as it knows them."""
        mailbox = Mailbox(chosen_port(self._port))
        own = [signal for signal in mailbox.signals() if signal.machine == self._machine]
        held = [
            listing.describe(signal) | {"id": signal.id_there} for signal in own if signal.is_live()
        ][:_MOST_LISTED]
        return {
            "signal": held[0]["state"] if held else None,
            "signals": held,
            "focus_seconds": 0,
            "dismissed": [signal.number for signal in own if signal.state == "clear"],
        }

    def _pass_on(self, request: Request, *allowed: str) -> Reply:
        with connect(self._port) as pet:
            given = {name: request[name] for name in allowed if name in request}
            reply: Reply = pet.request(request["op"], **given)
            return reply
