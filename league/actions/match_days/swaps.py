from django.utils.translation import gettext as _

from league.actions.match_days.days import open_day
from league.actions.match_days.seats import Seats, seats_of
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import OutOfStep, Refused
from league.models import Placement, Player, Round, Stint
from league.queries.base.rounds import seating_version


def swap_players(*, round_: Round, one: Player, other: Player, seen: int | None = None, by: Actor) -> None:
    """Two change places before their tables play. One of them may be sitting the round out.

    `seen` is the `seating_version` of the organiser's page: sent twice, a swap would undo itself.
    """
    with writing(by) as write:
        day = open_day(round_.match_day)
        if seen not in (None, seating_version(round_)):
            raise OutOfStep(_("The seating has changed in the meantime. Please look at it again."))
        stints = list(Stint.objects.filter(sheet__table__round=round_, player__in=[one, other]))
        if one == other or not stints:
            raise Refused(_("Please choose two players, at least one of them at a table."))
        sheets = {stint.sheet_id: _before_play(stint) for stint in stints}
        if len(stints) == 2:
            _exchange(*stints)
        else:
            (stint,), (seats,) = stints, sheets.values()
            incoming = other if stint.player_id == one.pk else one
            ranked = seats.admit(incoming, by)
            seats.table.placements.filter(player=stint.player_id).delete()
            stint.player, stint.ranked = incoming, ranked
            stint.save()
        for seats in sheets.values():
            seats.store(write)
        after = {"day": day.pk, "round": round_.ordinal, "players": [one.pk, other.pk]}
        write.log(ChangeKind.SWAP_PLAYERS, season=day.season, after=after)


def _before_play(stint: Stint) -> Seats:
    seats = seats_of(stint.sheet)
    if seats.record.deals or seats.table.sheets.count() > 1:
        begun = _("%(table)s has begun to play. A substitute can still take over a seat.")
        raise Refused(begun % {"table": seats.table})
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
