"""Where the tool keeps things, and how it reads, writes and locks them."""
