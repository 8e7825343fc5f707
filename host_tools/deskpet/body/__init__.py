"""A printable shell for the reference board. It needs the `body` extra."""
