from typing import Any

from django.utils.translation import gettext as _

from league.actions.match_days.check_in import check_in
from league.actions.match_days.days import open_day
from league.actions.match_days.seats import MayHaveBegun, Seats, seats_of
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import OutOfStep, Refused
from league.models import Change, Placement, Player, Round, Stint
from league.queries.base.rounds import seating_version


def swap_players(
    *, round_: Round, one: Player, other: Player, not_begun: bool = False, seen: int | None = None, by: Actor
) -> Change:
    """Two change places before their tables play. One of them may be sitting the round out.

    `not_begun` is needed for a table that is not in touch: see `MayHaveBegun`.
    `seen` is the `seating_version` of the organiser's page: sent twice, a swap would undo itself.
    """
    with writing(by) as write:
        day = open_day(round_.match_day)
        if seen not in (None, seating_version(round_)):
            raise OutOfStep(_("The seating has changed in the meantime. Please look at it again."))
        stints = list(
            Stint.objects.filter(sheet__table__round=round_, sheet__voided=False, player__in=[one, other])
        )
        if one == other or not stints:
            raise Refused(_("Please choose two players, at least one of them at a table."))
        sheets = {stint.sheet_id: _without_deals(stint) for stint in stints}
        unknown = [seats.table for seats in sheets.values() if not seats.before_play(not_begun=not_begun)]
        if unknown:
            raise MayHaveBegun(*unknown)
        if len(stints) == 2:
            _exchange(*stints)
        else:
            (stint,), (seats,) = stints, sheets.values()
            _hand_over(seats, stint, other if stint.player_id == one.pk else one, by)
        for seats in sheets.values():
            seats.store(write)
        after = {"day": day.pk, "round": round_.ordinal, "players": [one.pk, other.pk]}
        places = [_place_of(player, stints) for player in (one, other)]
        return write.log(ChangeKind.SWAP_PLAYERS, season=day.season, after={**after, "places": places})


def _without_deals(stint: Stint) -> Seats:
    seats = seats_of(stint.sheet)
    if seats.record.deals or seats.table.sheets.count() > 1:
        begun = _("%(table)s has begun to play. A substitute can still take over a seat.")
        raise Refused(begun % {"table": seats.table})
    seats.sitting(stint.player)
    return seats


def _exchange(one: Stint, other: Stint) -> None:
    for field in ("sheet", "seat", "first_deal", "last_deal"):
        first, second = getattr(one, field), getattr(other, field)
        setattr(one, field, second)
        setattr(other, field, first)
    for stint in (one, other):
        stint.save()
        placement = Placement.objects.filter(round__tables=stint.sheet.table_id, player=stint.player_id)
        placement.update(table=stint.sheet.table_id)


def _hand_over(seats: Seats, stint: Stint, incoming: Player, by: Actor) -> None:
    """Who is listed stays as they are listed, so that swapping back leaves no trace at the check-in."""
    seats.place(incoming)
    listed = seats.day.attendances.filter(player=incoming).first() or check_in(
        day=seats.day, player=incoming, by=by
    )
    seats.table.placements.filter(player=stint.player_id).delete()
    stint.player, stint.ranked = incoming, listed.ranked
    stint.save()


def _place_of(player: Player, stints: list[Stint]) -> dict[str, Any]:
    for stint in stints:
        if stint.player_id == player.pk and (table := stint.sheet.table):
            return {
                "player": player.pk,
                "table": table.number,
                "seat": stint.seat,
                "first_deal": stint.first_deal,
            }
    return {"player": player.pk, "table": None}
