"""Holds back a request that would save, until the pet is still. A save stalls screen and pads."""

from ..brain.dice import SMALL_INT_MAX
from ..compat import const
from ..pet import Pet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

# Flashing a pack and restarting also save, but they have put an end to any answer already.
_SAVING = ("save", "settings", "adopt", "restore", "pack_use", "pack_remove")
# Both bounds keep the reply inside a host's four tries, however long it waits for each.
_PATIENCE_MS = const(3000)
_RESENDS = const(2)


def would_be_noticed(pet: Pet) -> bool:
    """Whether a save now would stall a clip, or the pads under a hand."""
    return pet.board.system.stalls_to_write and not pet.is_still()


class Waiting:
    def __init__(self, pet: Pet) -> None:
        self._pet = pet
        self._system = pet.board.system
        self.request: Json | None = None
        self._since = self._resends = 0

    def due(self, arrived: "Json | None") -> "Json | None":
        """The request to answer now, if any. Requests keep their order."""
        earlier = self.request
        if arrived is not None and arrived == earlier:
            self._resends += 1
        elif arrived is not None:
            self.request = arrived
            self._since, self._resends = self._system.ticks_ms(), 0
            if earlier is not None:
                return earlier
        request = self.request
        if request is not None and request.get("op") in _SAVING and self._should_wait(request):
            return None
        self.request = None
        return request

    def _should_wait(self, request: "Json") -> bool:
        host_waits = request["op"] == "save" and "force" in request
        if host_waits or not would_be_noticed(self._pet):
            return False
        waited = (self._system.ticks_ms() - self._since) & SMALL_INT_MAX
        return waited < _PATIENCE_MS and self._resends < _RESENDS
