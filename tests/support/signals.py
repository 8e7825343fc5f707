"""Reads a signal off a screen and a light, as an onlooker would."""

_HUES = {(1, 0, 1): "waiting", (1, 0, 0): "failed", (0, 1, 0): "done", (0, 0, 1): "working"}


def colour_of(light):
    """The state whose colour this is at any brightness, or None."""
    channels = light.to_bytes(3)
    return _HUES.get(tuple(int(3 * channel > max(channels)) for channel in channels))


def corner(screen, left=115, right=128):
    """The top 16 rows of these columns."""
    return screen[left:right] + screen[128 + left : 128 + right]


def pixels_apart(one, other):
    return (int.from_bytes(one) ^ int.from_bytes(other)).bit_count()
