"""`deskpet watch`: keeps a real pet company, for the page and for git."""
