"""Starting a game of regulars, and taking one out of their tally."""

import uuid
from collections.abc import Sequence
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from league.actions.regulars.names import add_name
from league.actions.sheets.placing import insert_round, match_day_on
from league.actions.sheets.starting import open_sheet, require_head_count
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, writing
from league.basics.amounts import checked_amount
from league.basics.change_kinds import ChangeKind
from league.basics.dates import evening_date
from league.basics.refusals import Refused
from league.models import Player, Season, Sheet, Table
from league.queries.regulars.games import member_named, read_regulars_again
from league.queries.sheets.record import current_record
from league.rules.options import Options


def game_id(regulars: Season, client_id: str) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{regulars.slug}/{client_id}")


def start_regulars_game(
    *,
    regulars: Season,
    client_id: str,
    players: Sequence[int | str],
    first_dealer: int = 0,
    rules: tuple[str, Options] | None = None,
    stake_cents: int | None = None,
    begun_ago: timedelta = timedelta(),
    by: Actor,
) -> Sheet:
    """`players` are ids or names, and a new name joins. Asked twice with one `client_id`, it gives one sheet.

    A game that was begun without a signal says when, by which `rules`, and for which stake.
    """
    with writing(by, within=regulars) as write:
        regulars = read_regulars_again(regulars)
        public_id = game_id(regulars, client_id)
        if started := Sheet.objects.with_season().filter(public_id=public_id).first():
            return started
        preset, options = rules or (regulars.preset, regulars.rules)
        require_head_count(len(players), options)
        started_at = timezone.now() - begun_ago
        stake = regulars.stake_cents if stake_cents is None else stake_cents
        sheet = Sheet(
            public_id=public_id,
            preset=preset,
            table=table_of_evening(regulars, evening_date(started_at)),
            first_dealer=first_dealer,
            started_at=started_at,
            stake_cents=checked_amount(stake, regulars.currency),
        )
        return open_sheet(write, sheet, options, [_seated(regulars, one) for one in players]).sheet


def _seated(regulars: Season, player: int | str) -> Player:
    if isinstance(player, str):
        return member_named(regulars, player) or add_name(regulars, player)
    if known := Player.with_regulars.filter(regulars=regulars, pk=player).first():
        return known.merged_into or known
    raise Refused(_("One of these players is not among the regulars."))


def table_of_evening(regulars: Season, evening: date) -> Table:
    """All games of an evening are sheets of one table."""
    day = match_day_on(regulars, evening)
    table = Table.objects.filter(round__match_day=day).first()
    return table or Table.objects.create(round=insert_round(day, 1), number=1)


def set_game_counts(*, sheet: Sheet, counts: bool, by: Actor) -> None:
    """Letting it count also unlocks a game that was confirmed, because regulars have no organiser to ask."""
    with writing(by, within=sheet) as write:
        record = current_record(sheet)
        sheet = record.sheet
        if counts and not (sheet.voided or sheet.locked):
            return
        kind = ChangeKind.RESTORE_SHEET if sheet.voided else ChangeKind.UNLOCK_SHEET
        sheet.voided, sheet.locked, sheet.confirmed_at = not counts, False, None
        sheet.epoch += 1
        store_sheet(write, record)
        write.log(kind if counts else ChangeKind.VOID_SHEET, sheet=sheet)
