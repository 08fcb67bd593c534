"""Sorting and comparing names as German speakers expect, the same on every database."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

MAX_LENGTH = 100
TITLES = frozenset(
    "dr ddr mag mmag ing dipl di fh dkfm prof univ med bsc msc mba phd herr frau hr fr".split()  # noqa: SIM905
)
GENERATIONS = {"jun": "jun", "junior": "jun", "jr": "jun", "sen": "sen", "senior": "sen", "sr": "sen"}

_MOST_WORDS = 6
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# In this order. Unlike in the Cologne phonetics the vowels stay, or Huber would be Haber and Hieber.
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("[ae][iy]", "ei"),
        ("y|ie", "i"),
        ("ph|v", "f"),
        ("chs|x", "gs"),
        ("^ch(?=r)|c(?!h)|k", "g"),
        ("t?z", "s"),
        ("th?", "d"),
        ("p", "b"),
        ("(?<=[aeiou])h(?![aeiou])", ""),
        (r"(.)\1+", r"\1"),
        ("(?<=..)e(?=[lr]$)", ""),
    )
]


def tidy_name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def one_full_stop(sentence: str) -> str:
    """For a sentence that ends in a name, which may end in a full stop itself: Hans H., or Huber jun."""
    return re.sub(r"(?<=\w\.)\.(?!\S)", "", sentence)


def same_key(name: str) -> str:
    """Equal for two spellings of one name that differ only in case or spacing."""
    return tidy_name(name).lower()


@lru_cache(maxsize=16384)
def sort_key(name: str) -> str:
    """Dictionary order: Öller under O, Weiß as Weiss."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=16384)
def search_key(name: str) -> str:
    """Equal for Müller, Mueller and muller."""
    return sort_key(name).replace("ae", "a").replace("oe", "o").replace("ue", "u")


def matches(query: str, name: str) -> bool:
    """Whether each word of the query is somewhere in the name. One that ends in a dot begins a word."""
    plain, folded = sort_key(name), search_key(name)

    def is_there(word: str) -> bool:
        if word.endswith("."):
            return any(part.startswith(sort_key(word[:-1])) for part in re.split(r"[\s(.-]", plain))
        return sort_key(word) in plain or search_key(word) in folded

    return all(map(is_there, re.findall(r"[^\s,.]+\.?", query)))


def club_key(name: str) -> str:
    """Equal for SV Au, S.V. Au and sv au."""
    return re.sub(r"[\s.-]", "", sort_key(same_key(name).translate(_UMLAUTS)))


@lru_cache(maxsize=16384)
def spelling_key(name: str) -> tuple[str, ...]:
    """Equal for the right ways to write one name: Jörg Müller and `Mueller, Joerg`. Baur is not Bauer."""
    return tuple(sorted(re.findall(r"\w+", sort_key(same_key(name).translate(_UMLAUTS))))) or (name,)


def are_similar(one: str, other: str) -> bool:
    """Whether two names may mean one person.

    Each word of the shorter is in the longer, in any order: as it sounds, as an initial, or, once, with a
    slip of the finger. Titles and additions are passed over, but a junior is not a senior.
    """
    first, second = sorted((_parts(one), _parts(other)), key=lambda parts: len(parts.words))
    if {first.generation, second.generation} == {"jun", "sen"} or not first.words:
        return False
    if first.run_together == second.run_together:
        return True
    spare, unheard = list(second.words), []
    for word in first.words:
        if same := next((other for other in spare if _sound(other) == _sound(word)), None):
            spare.remove(same)
        else:
            unheard.append(word)
    if len(unheard) == len(first.words) and len(second.words) > 1:
        return False
    slips = 0
    for word in unheard:
        if short := next((other for other in spare if _is_initial(word, other)), None):
            spare.remove(short)
        elif slipped := next((other for other in spare if _is_slip(word, other)), None):
            spare.remove(slipped)
            slips += 1
        else:
            return False
    return slips <= 1


class NameIndex:
    """Finds what `are_similar` would among thousands of names, without comparing each."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._by_key: defaultdict[str, set[int]] = defaultdict(set)
        self._by_word_count: defaultdict[int, set[int]] = defaultdict(set)

    def add(self, name: str) -> None:
        parts, position = _parts(name), len(self.names)
        self.names.append(name)
        self._by_word_count[len(parts.words)].add(position)
        self._by_key[f"whole {parts.run_together}"].add(position)
        for word in parts.words:
            for key in (*_keys(word), f"{'initial' if len(word) == 1 else 'starts'} {word[0]}"):
                self._by_key[key].add(position)

    def similar_to(self, name: str) -> list[int]:
        """Their positions, in the order in which they were added."""
        parts = _parts(name)
        holders = [self._holders(word) for word in parts.words]
        found = set(self._by_key.get(f"whole {parts.run_together}", ()))
        for count, positions in self._by_word_count.items():
            for some in combinations(holders, min(count, len(holders))):
                found |= set.intersection(*sorted((positions, *some), key=len)) if some else set()
        return [position for position in sorted(found) if are_similar(name, self.names[position])]

    def _holders(self, word: str) -> set[int]:
        keys = (*_keys(word), f"{'starts' if len(word) == 1 else 'initial'} {word[0]}")
        return set().union(*(self._by_key.get(key, ()) for key in keys))


class _Parts(NamedTuple):
    words: tuple[str, ...]
    generation: str
    run_together: str


@lru_cache(maxsize=16384)
def _parts(name: str) -> _Parts:
    plain = search_key(name[: 2 * MAX_LENGTH])
    generation = next((GENERATIONS[word] for word in re.findall(r"\w+", plain) if word in GENERATIONS), "")
    words = re.findall(r"\w+", re.sub(r"(?<=.)\(.*\)", " ", plain))
    words = [word for word in words if word not in TITLES and word not in GENERATIONS] or words
    return _Parts(tuple(words[:_MOST_WORDS]), generation, _sound("".join(words)))


@lru_cache(maxsize=16384)
def _sound(word: str) -> str:
    """Equal for Mair, Mayr and Meier, for Stefan and Stephan, and for Pichler and Bichler."""
    if len(word) > 1 and word.isalpha():
        for letters, sound in _SOUNDS:
            word = letters.sub(sound, word)
    return word


def _keys(word: str) -> Iterator[str]:
    """Two words that sound alike, or are a slip apart, share one of these."""
    yield f"sound {_sound(word)}"
    if word.isalpha() and len(word) > 2:
        yield word
        yield from (word[:gap] + word[gap + 1 :] for gap in range(len(word)) if len(word) > 3)


def _is_initial(one: str, other: str) -> bool:
    return 1 in (len(one), len(other)) and one[0] == other[0] and one[0].isalpha()


def _is_slip(one: str, other: str) -> bool:
    """One letter more, less or wrong, or two swapped. Short words start alike: Bauer is not Hauer."""
    longest = max(len(one), len(other))
    start = next((at for at in range(longest) if one[at : at + 1] != other[at : at + 1]), longest)
    if longest < (4 if start else 6) or not (one + other).isalpha():
        return False
    one, other = one[start:], other[start:]
    swapped = one[1::-1] + one[2:]
    return one[1:] in (other, other[1:]) or other in (swapped, other[:1] + one)
