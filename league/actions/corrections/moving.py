"""Moving a friendly sheet into a season, or a season's sheet out of it.

Deals, seats and links stay as they are. So the epoch does too, and what a phone still holds fits as before.
"""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from league.actions.corrections.sheet_corrections import claim_places
from league.actions.match_days.days import add_match_day, open_day
from league.actions.players.adding import as_player, require_seatable
from league.actions.sheets.correcting import DIRECT, Correction, Origin, correcting
from league.actions.sheets.placing import free_table, name_rounds
from league.actions.sheets.starting import require_distinct
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, require_open
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Change, MatchDay, Player, Season, Sheet, Table
from league.queries.players.merged import as_today
from league.queries.players.name_matches import Newcomer
from league.queries.sheets.counting import guests_on, why_it_cannot_count


def move_into_season(
    *,
    sheet: Sheet,
    season: Season,
    day: MatchDay | datetime.date,
    meant: Mapping[int, Player | Newcomer],
    reason: str,
    origin: Origin = DIRECT,
    by: Actor,
) -> Change:
    """It comes after all that its players have played that day. A date in place of a day adds a match day.

    `meant` has, for each guest's id, the league's player who that is.
    """
    with correcting(sheet, reason, origin, by) as correction:
        correction.require_current(up_to=0)
        if not isinstance(day, MatchDay):
            day = season.match_days.filter(date=day).last() or add_match_day(season=season, date=day, by=by)
        day = open_day(day)
        _require_fit(correction, day.season, counted_before=False)
        for who in meant.values():
            if isinstance(who, Player):
                require_seatable(who)
        players = [
            as_player(meant.get(stint.player_id, stint.player), by=by) for stint in correction.record.stints
        ]
        return _move_in(correction, free_table(day, players), players)


def move_out_of_season(*, sheet: Sheet, reason: str, origin: Origin = DIRECT, by: Actor) -> Change:
    """Its table stays, as a voided sheet's does, so that a revert finds its place in the order of play."""
    with correcting(sheet, reason, origin, by) as correction:
        correction.require_current(up_to=0)
        return _move_out(correction, [stint.player for stint in correction.record.stints])


def revert_move_in(correction: Correction, change: Change) -> Change:
    """The guests get their names back, and the table that was made for the sheet goes."""
    table = correction.record.sheet.table
    _require_unmoved(correction, change)
    reverted = _move_out(correction, _players_before(correction, change))
    if table and not (table.sheets.exists() or table.round.is_drawn or change.reverts_id):
        table.delete()
        if not table.round.tables.exists() and table.round == table.round.match_day.rounds.last():
            table.round.delete()
            name_rounds(table.round.match_day)
    return reverted


def revert_move_out(correction: Correction, change: Change) -> Change:
    _require_unmoved(correction, change)
    before: Any = change.before
    day = MatchDay.objects.select_related("season").filter(pk=before["day"]).first()
    if day is None:
        raise Refused(_("This match day has been removed."))
    require_open(day.season)
    _require_fit(correction, day.season, counted_before=True)
    players = _players_before(correction, change)
    table = Table.objects.filter(pk=before["table_id"], round__match_day=day).first()
    return _move_in(correction, table or free_table(day, players), players, before["position"])


def _move_in(correction: Correction, table: Table, players: Sequence[Player], position: int = 1) -> Change:
    sheet, before = correction.record.sheet, _facts(correction)
    _seat(correction, players)
    if guests := guests_on(correction.record):
        raise Refused(
            _("Please say which of the league's players “%(name)s” is.") % {"name": guests[0].player}
        )
    claim_places(table, players)
    if table.sheets.filter(position=position).exists():
        position = table.sheets.aggregate(last=Max("position"))["last"] + 1
    sheet.table, sheet.position = table, position
    store_sheet(correction.write, correction.record)
    return correction.log(ChangeKind.MOVE_INTO_SEASON, before=before, after=_facts(correction))


def _move_out(correction: Correction, players: Sequence[Player]) -> Change:
    sheet, before = correction.record.sheet, _facts(correction)
    season = sheet.season
    if season is None:
        raise Refused(_("This sheet is a friendly game already."))
    if sheet.totals_only:
        raise Refused(_("A sheet of totals only cannot become a friendly game. Void it instead."))
    _seat(correction, players)
    sheet.table, sheet.position = None, 1
    store_sheet(correction.write, correction.record)
    return correction.log(
        ChangeKind.MOVE_OUT_OF_SEASON, season=season, before=before, after=_facts(correction)
    )


def _seat(correction: Correction, players: Sequence[Player]) -> None:
    require_distinct(players)
    for stint, player in zip(correction.record.stints, players, strict=True):
        stint.player = player


def _facts(correction: Correction) -> dict[str, Any]:
    sheet = correction.record.sheet
    facts: dict[str, Any] = {"players": [stint.player_id for stint in correction.record.stints]}
    if sheet.match_day:
        facts |= {"day": sheet.match_day.pk, "table_id": sheet.table_id, "position": sheet.position}
    return facts


def _require_fit(correction: Correction, season: Season, *, counted_before: bool) -> None:
    if present := correction.record.sheet.season:
        raise Refused(_("This sheet counts for %(season)s already.") % {"season": present})
    if why := why_it_cannot_count(correction.record, season, counted_before=counted_before):
        raise Refused(why)


def _require_unmoved(correction: Correction, change: Change) -> None:
    correction.require_current(up_to=0)
    after: Any = change.after
    day = correction.record.sheet.match_day
    if after.get("day") != (day and day.pk):
        raise Refused(_("This sheet has been moved again since. Revert the later change first."))


def _players_before(correction: Correction, change: Change) -> list[Player]:
    """Those whom the move put in give way to those whom it took off. Whoever came since stays."""
    sides: Any = (change.after, change.before)
    now, was = (list(map(as_today, side["players"])) for side in sides)
    earlier = dict(zip(now, was, strict=True))
    return [earlier.get(stint.player, stint.player) for stint in correction.record.stints]
