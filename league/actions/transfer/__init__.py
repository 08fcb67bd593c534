"""Adds files to the site, all or nothing. `plan` says what would happen, and `run` does just that."""
