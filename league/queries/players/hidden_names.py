"""Takes people's names out of what others have typed: reasons, notes and answers."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise, starmap
from typing import NamedTuple

from django.db.models import Q

from league.basics.names import search_key, tidy_name
from league.files.spelling import is_card_name
from league.models import Player
from league.queries.players.former_names import former_names

GAP = "…"
_FILLER = re.compile("am|an|aus|das|de|dem|den|der|die|im|und|van|vom|von|zu", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")


class NameFound(NamedTuple):
    """Only a whole name that nobody else has is `sure`. König alone may be a person or a card."""

    start: int
    end: int
    shown: str
    sure: bool
    in_card: bool


class NameHider:
    """Called with a text. A whole name becomes what stands for it, and a first or last name alone a gap.

    Names are found in any case and word order, with ü or ue, and with a genitive s.
    """

    def __init__(
        self, hidden: Iterable[tuple[str, str]], others: Collection[str] = (), *, spare_shared: bool = False
    ) -> None:
        """`hidden` pairs each name with what stands for it. The whole names of `others` stay.

        With `spare_shared`, so does a first or last name alone that one of `others` has too.
        """
        self._wholes: dict[tuple[str, ...], str | None] = {}
        self._parts: set[str] = set()
        for name, shown in hidden:
            # Where two people have one name, nobody knows which is meant.
            known = self._wholes.setdefault(_whole(name), shown)
            self._wholes[_whole(name)] = shown if known == shown else GAP
            self._parts |= telling_words(name) - telling_words(shown)
        for whole in map(_whole, others):
            if len(whole) > 1 and self._parts.intersection(whole):
                self._wholes[whole] = None if self._wholes.get(whole) is None else GAP
        if spare_shared:
            shared = {part for name in others for part in _whole(name)}
            self._parts -= shared
            self._wholes |= {(part,): None for part in shared}
        self._longest = max([1, *map(len, self._wholes)])

    def __call__(self, text: str) -> str:
        """For the public, where nobody can be asked: a word in doubt goes, unless it is part of a card."""
        return without(text, [one for one in self.find(text) if not one.in_card])

    def find(self, text: str) -> Iterator[NameFound]:
        words = list(_WORD.finditer(text)) if self._wholes else []
        keys = [_key(word[0]) for word in words]
        at = 0
        while at < len(words):
            count, shown = self._name_starting(keys[at : at + self._longest])
            if shown is not None:
                start, end = words[at].start(), words[at + count - 1].end()
                end += "(" in text[start:end] and text[end : end + 1] == ")"
                in_card = count == 1 and any(starmap(_is_card, pairwise(words[max(at - 1, 0) : at + 2])))
                yield NameFound(start, end, shown, sure=count > 1 and shown != GAP, in_card=in_card)
            at += count

    def _name_starting(self, keys: list[str]) -> tuple[int, str | None]:
        """How many of these words belong together, and what replaces them, if anything."""
        for count in range(len(keys), 0, -1):
            if (whole := tuple(sorted(keys[:count]))) in self._wholes:
                return count, self._wholes[whole]
        return 1, GAP if keys[0] in self._parts else None


def public_texts() -> NameHider:
    """For every typed text that the public sees. Make it once for a page or a file."""
    hidden = Player.objects.filter(~Q(short_name="") | Q(merged_into__short_name__gt=""))
    players = {player.pk: player for player in hidden.select_related("merged_into")}
    names = [(pk, name) for pk, player in players.items() for name in (player.name, player.full_name)]
    pairs = [
        (name, (players[pk].merged_into or players[pk]).public_name)
        for pk, name in [*names, *former_names(list(players.values()))]
    ]
    shown = Player.objects.members().filter(short_name="") if pairs else Player.objects.none()
    return NameHider(pairs, [name for player in shown for name in (player.name, player.full_name)])


def without(text: str, names: Iterable[NameFound]) -> str:
    for name in sorted(names, reverse=True):
        text = text[: name.start] + name.shown + text[name.end :]
    return text


def _is_card(first: re.Match[str], second: re.Match[str]) -> bool:
    return first.string[first.end() : second.start()] in (" ", "-") and is_card_name(first[0], second[0])


def telling_words(name: str) -> set[str]:
    """The words that give a person away: no initials or numbers, and not the addition."""
    words = _WORD.findall(tidy_name(name).partition(" (")[0])
    return {
        _key(word) for word in words if len(word) > 1 and not word.isdigit() and not _FILLER.fullmatch(word)
    }


def _whole(name: str) -> tuple[str, ...]:
    return tuple(sorted(map(_key, _WORD.findall(tidy_name(name)))))


def _key(word: str) -> str:
    return search_key(word).removesuffix("s")
