"""A sheet that was kept on paper, entered as totals only: games and points for each player."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from league.actions.sheets.deals import ANY_HISTORY, Seen
from league.actions.sheets.placing import free_table
from league.actions.sheets.starting import open_sheet
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, Write, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.basics.texts import MAX_REASON, checked_reason, checked_text
from league.models import Deal, MatchDay, Player, Sheet, Stage
from league.queries.sheets.record import Record, current_record
from league.rules.halves import as_text
from league.rules.options import Options
from league.rules.ranking import places_of_those_who_played
from league.rules.season import range_of_a_game

MOST_GAMES = 9999


class Total(NamedTuple):
    games: int
    halves: int


class TotalsRefused(Refused):
    """`faults` has a sentence for each player id whose line cannot be right."""

    def __init__(self, record: Record, faults: Mapping[int, str]) -> None:
        named = [
            f"{stint.player}: {faults[stint.player_id]}"
            for stint in record.stints
            if stint.player_id in faults
        ]
        super().__init__(" ".join(named))
        self.faults = dict(faults)


def total_fault(total: Total, options: Options, most_games: int = MOST_GAMES) -> str | None:
    """Why no play under these rules can give this line, if so."""
    if not 0 <= total.games <= most_games:
        return _("The number of games must be between 0 and %(most)s.") % {"most": most_games}
    lowest, highest = (total.games * halves for halves in range_of_a_game(options))
    if lowest <= total.halves <= highest:
        return None
    return _("%(games)s games give %(lowest)s to %(highest)s points, not %(points)s. Add them up again.") % {
        "games": total.games,
        "lowest": as_text(lowest),
        "highest": as_text(highest),
        "points": as_text(total.halves),
    }


def enter_totals(
    *,
    sheet: Sheet,
    totals: Mapping[int, Total],
    on_top: bool = False,
    reason: str = "",
    seen: Seen = ANY_HISTORY,
    by: Actor,
) -> Sheet:
    """`totals` has a line for each player id. Entered again, with a reason, they mend the earlier ones.

    Deals that the sheet already has are set aside, until `withdraw_totals` brings them back. With `on_top`
    the paper only went on where they stop, and their sums are added.
    """
    with writing(by) as write:
        record = _record_to_change(sheet, seen)
        sheet = record.sheet
        overrules = sheet.totals_only or sheet.confirmed_at is not None
        reason = checked_reason(reason) if overrules else checked_text(reason, MAX_REASON)
        on_top = on_top and bool(record.deals)
        most_games = sheet.rules.deals - (len(record.deals) if on_top else 0)
        _check(record, totals, MOST_GAMES if sheet.rules.has_tokens else most_games)
        if on_top:
            totals = {
                stint.player_id: Total(stint.games + line.games, stint.halves + line.halves)
                for stint in record.stints
                for line in [totals[stint.player_id]]
            }
        before, mends = _snapshot(record), sheet.totals_only
        _store(write, record, totals)
        if mends:
            write.log(
                ChangeKind.MEND_TOTALS, sheet=sheet, reason=reason, before=before, after=_snapshot(record)
            )
        else:
            write.log(
                ChangeKind.ENTER_TOTALS, sheet=sheet, reason=reason, before=before, after=_snapshot(record)
            )
        return sheet


def add_totals_sheet(
    *, day: MatchDay, lines: Sequence[tuple[Player, Total]], stage: Stage | None = None, by: Actor
) -> Sheet:
    """Past results: a totals-only sheet at a table of its own, for any number of players."""
    with writing(by) as write:
        if not lines:
            raise Refused(_("Please enter the totals of at least one player."))
        season, players = day.season, [player for player, _total in lines]
        options = replace(
            season.rules, deals=max(season.rules.deals, *(total.games for _player, total in lines))
        )
        record = open_sheet(
            write, Sheet(preset=season.preset, table=free_table(day, players, stage)), options, players
        )
        totals = {player.pk: total for player, total in lines}
        _check(record, totals, MOST_GAMES)
        _store(write, record, totals)
        write.log(ChangeKind.ENTER_TOTALS, sheet=record.sheet, after=_snapshot(record))
        return record.sheet


def withdraw_totals(*, sheet: Sheet, reason: str, seen: Seen = ANY_HISTORY, by: Actor) -> None:
    """For totals typed in at the wrong table: the sheet is kept deal by deal again, as it was before."""
    with writing(by) as write:
        record = _record_to_change(sheet, seen)
        sheet = record.sheet
        if not sheet.totals_only:
            raise Refused(_("This sheet has no totals to withdraw."))
        write.require_seen(ChangeKind.ENTER_TOTALS, ChangeKind.MEND_TOTALS, sheet=sheet)
        entered = sheet.changes.filter(action=ChangeKind.ENTER_TOTALS).last()
        if entered is None or entered.before is None:
            raise Refused(
                _("These totals came from a file, and are all that this sheet is. Void it instead.")
            )
        before = _snapshot(record)
        for number, deal_id in enumerate(entered.before["deals"], start=1):
            sheet.deals.filter(client_id=deal_id).update(status=Deal.Status.PLAYED, number=number)
        record = current_record(sheet)
        sheet = record.sheet
        sheet.totals_only = False
        sheet.locked = sheet.confirmed_at is not None or (
            sheet.table is not None and sheet.table.round.closed
        )
        sheet.epoch += 1
        store_sheet(write, record)
        write.log(
            ChangeKind.WITHDRAW_TOTALS,
            sheet=sheet,
            reason=checked_reason(reason),
            before=before,
            after=_snapshot(record),
        )


def _record_to_change(sheet: Sheet, seen: Seen) -> Record:
    record = current_record(sheet)
    require_open(record.sheet.season)
    if record.sheet.voided:
        raise Refused(_("This sheet has been voided."))
    seen.require(record)
    return record


def _check(record: Record, totals: Mapping[int, Total], most_games: int) -> None:
    faults = {}
    games_in_seat: Counter[int] = Counter()
    for stint in record.stints:
        total = totals.get(stint.player_id)
        if total is None:
            faults[stint.player_id] = _("Games and points are missing.")
        elif fault := total_fault(total, record.sheet.rules, most_games - games_in_seat[stint.seat]):
            faults[stint.player_id] = fault
        else:
            games_in_seat[stint.seat] += total.games
    if faults:
        raise TotalsRefused(record, faults)


def _store(write: Write, record: Record, totals: Mapping[int, Total]) -> None:
    sheet = record.sheet
    sheet.deals.exclude(number=None).update(status=Deal.Status.VOIDED, number=None)
    record.deals.clear()
    lines = [totals[stint.player_id] for stint in record.stints]
    order = places_of_those_who_played([line.halves for line in lines], [line.games for line in lines])
    for stint, line, place in zip(record.stints, lines, order, strict=True):
        stint.games, stint.halves, stint.place, stint.game_list = line.games, line.halves, place, []
        stint.bonus_halves = stint.knocks = stint.hosn = stint.feuer = 0
    sheet.totals_only = sheet.finished = sheet.locked = True
    sheet.deal_count = 0
    sheet.epoch += 1
    store_sheet(write, record)


def _snapshot(record: Record) -> dict[str, Any]:
    return {
        "deals": [deal.client_id for deal in record.deals],
        "totals": [
            {"player": stint.player_id, "games": stint.games, "halves": stint.halves}
            for stint in record.stints
        ],
    }
