"""Reads a signal off a screen and a light, as an onlooker would."""

_LIGHTS = {"waiting": 0xFF30FF, "failed": 0xD00808, "done": 0x08D018, "working": 0x0018A0}
_ROUNDING = 2


def colour_of(light):
    """The state whose colour this is at any brightness, or None."""
    return next((state for state, full in _LIGHTS.items() if _is_dimmed_from(full, light)), None)


def _is_dimmed_from(full, light):
    full, light = full.to_bytes(3), light.to_bytes(3)
    share = max(light) / max(full)
    errors = (abs(share * wanted - seen) for wanted, seen in zip(full, light, strict=True))
    return share > 0 and max(errors) <= _ROUNDING


def corner(screen, left=115, right=128):
    """The top 16 rows of these columns."""
    return screen[left:right] + screen[128 + left : 128 + right]


def pixels_apart(one, other):
    return (int.from_bytes(one) ^ int.from_bytes(other)).bit_count()
