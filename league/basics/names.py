"""Sorting and comparing names as German speakers expect, the same on every database."""

import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

MAX_LENGTH = 100


def tidy_name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def same_key(name: str) -> str:
    """Equal for two spellings of one name that differ only in case or spacing."""
    return tidy_name(name).lower()


@lru_cache(maxsize=16384)
def sort_key(name: str) -> str:
    """Dictionary order: Öller under O, Weiß as Weiss."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def search_key(name: str) -> str:
    """Equal for Müller, Mueller and muller."""
    return sort_key(name).replace("ae", "a").replace("oe", "o").replace("ue", "u")


def matches(query: str, name: str) -> bool:
    """Whether each word of the query is somewhere in the name."""
    plain, folded = sort_key(name), search_key(name)
    return all(sort_key(word) in plain or search_key(word) in folded for word in query.split())


def are_similar(one: str, other: str) -> bool:
    """Whether two names may mean one person: a slip of the finger, or first and last name swapped."""
    first, second = (search_key(name).replace(",", " ").split() for name in (one, other))
    if sorted(first) == sorted(second):
        return True
    matcher = SequenceMatcher(None, " ".join(first), " ".join(second))
    return matcher.quick_ratio() >= 0.88 and matcher.ratio() >= 0.88
