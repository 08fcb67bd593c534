"""A player as a file names them."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.basics.names import MAX_LENGTH, same_key

MAX_ADDITION = 40
CONTROL_CHARACTERS = r"\x00-\x1f\x7f-\x9f"


class Person(NamedTuple):
    """The last three come only with a match day from another site."""

    name: str
    addition: str = ""
    club: str = ""
    categories: tuple[str, ...] = ()
    short_name: str = ""
    is_guest: bool = False
    anonymised: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.addition})" if self.addition else self.name

    @property
    def key(self) -> str:
        return same_key(self.full_name)


def name_fault(name: str, most: int = MAX_LENGTH) -> str | None:
    if len(name) > most or re.search(f"[{CONTROL_CHARACTERS}\N{REPLACEMENT CHARACTER}]", name):
        return _("This name is too long or has invisible characters. Type it afresh.")
    return None
