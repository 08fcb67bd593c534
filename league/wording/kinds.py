"""What a tournament's pages say where a league's speak of its season or its match days."""

from typing import Protocol

from django.utils.translation import gettext_lazy as _

IN_A_TOURNAMENT = ((_("Open the match day"), _("Open the tournament")),)


class OfAKind(Protocol):
    @property
    def is_tournament(self) -> bool: ...


def worded_for(text: object, season: OfAKind | None) -> str:
    """`text` is the league's, already in the reader's language."""
    text = str(text)
    if season and season.is_tournament:
        return next((str(own) for usual, own in IN_A_TOURNAMENT if usual == text), text)
    return text
