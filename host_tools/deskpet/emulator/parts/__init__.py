"""Models of the parts on a board, strict enough to fail a wrong driver."""
