"""From pack sources to compiled packs."""

MANIFEST = "pack.toml"
SOFT_HYPHEN = "\u00ad"
