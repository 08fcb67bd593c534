"""Match days with players checked in, for tests."""

from league.actions.match_days.check_in import check_in
from league.actions.match_days.draws import draw_next_round
from league.actions.match_days.lots import Wishes
from league.actions.writing import COMMAND
from league.models import Sheet
from tests.factories import MatchDayFactory, PlayerFactory


def evening(heads, **fields):
    """A match day, and the players who are checked in."""
    day, players = MatchDayFactory(**fields), PlayerFactory.create_batch(heads)
    for player in players:
        check_in(day=day, player=player, by=COMMAND)
    return day, players


def draw(day, seed=1, **wishes):
    return draw_next_round(day=day, wishes=Wishes(seed=seed, **wishes), despite_open_sheets=True, by=COMMAND)


def sheets_of(round_):
    return list(Sheet.objects.with_season().filter(table__round=round_).in_order_of_play())


def seated(sheet):
    return [stint.player for stint in sheet.stints.all()]


def tables_of(round_):
    return {sheet.table.number: seated(sheet) for sheet in sheets_of(round_)}
