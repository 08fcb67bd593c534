"""All that a table of regulars has entered, as the tables of a spreadsheet."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from league.files.grids import Cell, Grid
from league.models import Season
from league.queries.regulars.games import finished_games, games_of, names_of, settlements_of
from league.queries.transfer.exports import deal_grids
from league.rules.halves import as_number
from league.rules.stakes import winnings


def regulars_grids(regulars: Season) -> list[Grid]:
    header = [_("Date"), _("Game no."), _("Player"), _("Rank"), _("Points"), _("Stake"), _("Won or lost")]
    payments: list[list[Cell]] = [
        [timezone.localdate(one.paid_at), one.payer.player.name, one.payee.player.name, one.cents / 100]
        for one in settlements_of(regulars).reverse()
    ]
    return [
        Grid(_("Results"), header, _results(regulars)),
        *deal_grids(regulars, public=False),
        Grid(_("Payments"), [_("Date"), _("Paid by"), _("Paid to"), _("Amount")], payments),
    ]


def _results(regulars: Season) -> Iterator[list[Cell]]:
    names = {player.pk: player.name for player in names_of(regulars)}
    for number, (evening, stake, finishes) in enumerate(finished_games(games_of(regulars)), start=1):
        money = winnings(stake, [finish.place == 1 for finish in finishes])
        for finish, cents in zip(finishes, money, strict=True):
            result = (finish.place, as_number(finish.halves), stake / 100, cents / 100)
            yield [evening, number, names[finish.player], *result]
