"""Looking after a running pet: its backups, its species, and how it is."""
