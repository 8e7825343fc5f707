"""From pack sources to compiled packs."""

MANIFEST = "pack.toml"
