"""Matches a pasted list of names with the league's players."""

from typing import NamedTuple


class Newcomer(NamedTuple):
    name: str
    addition: str = ""
    club: str = ""
