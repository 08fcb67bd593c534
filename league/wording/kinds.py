"""What a tournament's pages say where a league's speak of its season or its match days."""

from typing import Protocol

from django.utils.translation import gettext_lazy as _

IN_A_TOURNAMENT = (
    (_("Open the match day"), _("Open the tournament")),
    (_("Season"), _("Tournament")),
    (_("Match day"), _("Tournament")),
    (_("This match day"), _("This tournament")),
    (_("Match days"), _("Tables and sheets")),
    (_("See the match days"), _("Tables and sheets")),
    (_("Next match day"), _("Next tournament")),
    (_("Last match day"), _("Last tournament")),
    (_("The season in figures"), _("The tournament in figures")),
    (_("Ranking of the season"), _("Ranking of the tournament")),
    (_("Ranking of the match day"), _("Ranking of the tournament")),
    (_("The season"), _("The tournament")),
    (_("Who organises this season?"), _("Who organises this tournament?")),
    (_("Start the next season as a copy"), _("Like last year: set up the next one as a copy")),
    (_("Close the season"), _("Close the tournament")),
    (_("Reopen the season"), _("Reopen the tournament")),
    (
        _("This season is closed: nothing in it can change."),
        _("This tournament is closed: nothing in it can change."),
    ),
    (
        _("The season is closed. An organiser can reopen it."),
        _("The tournament is closed. An organiser can reopen it."),
    ),
    (_("Change the match day"), _("Change the tournament")),
    (_("Change the rules"), _("Change the tournament")),
    (
        _("Move this match day to another site, as a file"),
        _("Move this tournament to another site, as a file"),
    ),
    (_("Move the match day to another site"), _("Move the tournament to another site")),
    (_("Save the match day as a file"), _("Save the tournament as a file")),
    (_("Import a match day into this site"), _("Import a tournament into this site")),
    (
        _(
            "Take the file along or send it by e-mail. On the district's site, open the season "
            "and then “Import files”. A preview shows which players are known there."
        ),
        _(
            "Take the file along or send it by e-mail. On the other site, set up the tournament "
            "and open “Import files”. A preview shows which players are known there."
        ),
    ),
    (
        _("Sheets, a player list, past totals or a match day"),
        _("Sheets, a player list, past totals or a tournament"),
    ),
    (_("Season started"), _("Tournament set up")),
    (_("Season changed"), _("Tournament changed")),
    (_("Season closed"), _("Tournament closed")),
    (_("Season reopened"), _("Tournament reopened")),
    (_("Match day added"), _("Date set")),
    (_("Match day changed"), _("Date or venue changed")),
    (_("Match day imported"), _("Tournament imported")),
    (_("Sheet moved into the season"), _("Sheet moved into the tournament")),
    (_("Sheet taken out of the season"), _("Sheet taken out of the tournament")),
    (_("Take it out of the season"), _("Take it out of the tournament")),
    (_("The season's change log"), _("The tournament’s change log")),
)


class OfAKind(Protocol):
    @property
    def is_tournament(self) -> bool: ...


def worded_for(text: object, season: OfAKind | None) -> str:
    """`text` is the league's, already in the reader's language."""
    if season and season.is_tournament:
        text = next((own for usual, own in IN_A_TOURNAMENT if f"{usual}" == f"{text}"), text)
    return str(text)
