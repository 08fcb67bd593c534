"""A player as a file names them."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.basics.names import GENERATIONS, MAX_LENGTH, TITLES, same_key, search_key

MAX_ADDITION = 40
CONTROL_CHARACTERS = r"\x00-\x1f\x7f-\x9f"
PARTICLES = {"van", "von", "vom", "de", "der", "den", "del", "da", "la", "le", "zu", "zur", "ter", "ten"}
_COMMON_FIRST_NAMES = (
    "Andrea Andreas Anna Anton Barbara Brigitte Christa Christian Christine Elisabeth Erika Eva Franz "
    "Gerhard Gertrude Hans Helga Helmut Herbert Ingrid Johann Johanna Josef Karl Kurt Leopold Manfred Maria "
    "Martin Michael Monika Peter Renate Resi Rudolf Sabine Sepp Stefan Thomas Ursula Walter Werner Wolfgang"
)
COMMON_FIRST_NAMES = frozenset(search_key(_COMMON_FIRST_NAMES).split())


class Person(NamedTuple):
    """A short name and the two marks come only with a match day from another site."""

    name: str
    addition: str = ""
    club: str = ""
    categories: tuple[str, ...] = ()
    short_name: str = ""
    is_guest: bool = False
    anonymised: bool = False
    village: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.addition})" if self.addition else self.name

    @property
    def key(self) -> str:
        return same_key(self.full_name)

    def of_village(self) -> "Person":
        return self._replace(addition=f"{self.addition} {self.village}".strip()[:MAX_ADDITION], village="")

    def joined_with(self, other: "Person") -> "Person":
        """With what a later mention adds."""
        categories = tuple(dict.fromkeys(self.categories + other.categories))
        return self._replace(club=other.club or self.club, categories=categories)


def name_fault(name: str, most: int = MAX_LENGTH) -> str | None:
    if len(name) > most or re.search(f"[{CONTROL_CHARACTERS}\N{REPLACEMENT CHARACTER}]", name):
        return _("This name is too long or has invisible characters. Type it afresh.")
    return None


def turned(last: str, first: str) -> str:
    """`Dr. Wolf, Karl` is Dr. Karl Wolf."""
    titles = [word for word in last.split() if is_title(word)]
    return " ".join([*titles, first, *(word for word in last.split() if word not in titles)])


def is_title(word: str) -> bool:
    return word != "Di" and set(re.findall(r"\w+", search_key(word))) <= TITLES


def is_first_name(word: str) -> bool:
    return search_key(word) in COMMON_FIRST_NAMES


def with_comma(name: str) -> str:
    """For a name that has the last name first: `van Berg Anna Maria` becomes `van Berg, Anna Maria`."""
    words = name.split()
    last = next((at for at, word in enumerate(words) if not (is_title(word) or word.lower() in PARTICLES)), 0)
    if "," in name or not words[last + 1 :]:
        return name
    return f"{' '.join(words[: last + 1])}, {' '.join(words[last + 1 :])}"


def in_usual_order(name: str) -> str:
    """`Probst, Resi` is Resi Probst, and `Probst, Resi jun.` is Resi Probst jun."""
    last, _comma, first = (part.strip() for part in name.partition(","))
    words = [word.strip(",") for word in first.split()]
    generation = [word for word in words[-1:] if word.strip("().").lower() in GENERATIONS]
    given = words[: len(words) - len(generation)]
    if not (last and given) or first.count(",") > len(generation) or "(" in " ".join([last, *given]):
        return name
    return " ".join([turned(last, " ".join(given)), *generation])
