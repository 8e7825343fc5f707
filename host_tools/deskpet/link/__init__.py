"""The host's end of the serial link. It is on the commit path, so it imports nothing heavy."""

from deskpet.link.connection import connect
from deskpet.link.errors import PetAway, PetRefused
from deskpet.link.pet import Pet, Requester
from deskpet.link.replies import Reply

__all__ = ["Pet", "PetAway", "PetRefused", "Reply", "Requester", "connect"]
