"""The games and the names of a table of regulars."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from league.basics.change_kinds import ChangeKind
from league.basics.names import same_key, sort_key
from league.basics.refusals import RegularsGone
from league.models import Change, Player, Season, Settlement, Sheet, Stint
from league.queries.sheets.series import played_out
from league.rules.tally import Finish


class FinishedGame(NamedTuple):
    evening: date
    stake: int
    finishes: list[Finish]


def read_regulars_again(regulars: Season) -> Season:
    """As an action must, once it holds the lock. Their link may have been replaced, too."""
    if found := Season.with_regulars.filter(pk=regulars.pk, key=regulars.key).first():
        return found
    raise RegularsGone


def is_guests(regulars: Season) -> bool:
    """Whether it was founded without an account."""
    return regulars.changes.filter(action=ChangeKind.FOUND_REGULARS, via=Change.Via.VISITOR).exists()


def games_of(regulars: Season) -> QuerySet[Sheet]:
    return Sheet.objects.filter(table__round__match_day__season=regulars)


def newest_games(regulars: Season) -> QuerySet[Sheet]:
    """Those that have begun, with their players. A line-up that was thought better of is none."""
    stints = Prefetch("stints", Stint.objects.select_related("player").defer("game_list"))
    begun = games_of(regulars).filter(deal_count__gt=0).select_related("table__round__match_day__season")
    return begun.prefetch_related(stints).order_by("-started_at", "-position")


def latest_games(regulars: Season, count: int) -> list[Sheet]:
    """Of those that count. Only their evenings are read, because sorting years of games takes long."""
    counting = newest_games(regulars).filter(voided=False)
    evenings = counting.order_by("-table__round__match_day__date").values_list(
        "table__round__match_day__date"
    )
    dates = [evening for (evening,) in evenings[:count]]
    return list(counting.filter(table__round__match_day__date__in=dates)[:count])


def finished_games(sheets: QuerySet[Sheet]) -> Iterator[FinishedGame]:
    """In the order of play."""
    evening = "sheet__table__round__match_day__date"
    stints = Stint.objects.filter(sheet__in=played_out(sheets))
    stints = stints.order_by(evening, "sheet__started_at", "sheet__position", "seat")
    rows = stints.values_list("sheet", evening, "sheet__stake_cents", *Finish._fields)
    for (_sheet, day, stake), own in groupby(rows, key=lambda row: row[:3]):
        yield FinishedGame(day, stake, [Finish(*row[3:]) for row in own])


def names_of(regulars: Season) -> list[Player]:
    """Removed names too, because their games stay; but none that was joined to another."""
    players = Player.with_regulars.filter(regulars=regulars, merged_into=None)
    return sorted(players, key=lambda one: (one.anonymised, sort_key(one.name)))


def member_named(regulars: Season, name: str) -> Player | None:
    """A spelling that was joined to another name means that one."""
    players = Player.with_regulars.filter(regulars=regulars).select_related("merged_into")
    return next((one.merged_into or one for one in players if same_key(one.name) == same_key(name)), None)


def joined_names(regulars: Season) -> QuerySet[Player]:
    joined = Player.with_regulars.filter(regulars=regulars, anonymised=False).exclude(merged_into=None)
    return joined.select_related("merged_into")


def games_together(one: Player, other: Player) -> bool:
    return Sheet.objects.filter(stints__player=one).filter(stints__player=other).exists()


def settlements_of(regulars: Season) -> QuerySet[Settlement]:
    """Those that stand, the newest first."""
    own = Settlement.objects.filter(payer__season=regulars, taken_back=False)
    return own.select_related("payer__player", "payee__player").order_by("-paid_at", "-pk")
