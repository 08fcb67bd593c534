"""Settling from which deal a change of seats holds, once deals that came late have pushed it."""

from itertools import pairwise

from django.utils.translation import gettext as _

from league.actions.match_days.seat_reverting import require_no_hand_lost
from league.actions.match_days.seats import seats_of
from league.actions.sheets.deals import ANY_HISTORY, Seen
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import OutOfStep, Refused
from league.models import Change, Sheet, Stint
from league.queries.match_days.pushed_seats import PushedChange, pushed_on_sheet


def settle_seats(*, sheet: Sheet, key: str, from_deal: int, seen: Seen = ANY_HISTORY, by: Actor) -> Change:
    """`key` is that of a `PushedChange`."""
    with writing(by) as write:
        seats = seats_of(sheet, seen, between_games=True)
        seats.require_unlocked()
        pushed = next((one for one in pushed_on_sheet(sheet) if one.key == key), None)
        if pushed is None or from_deal not in pushed.choices:
            raise OutOfStep
        played = seats.record.result()
        _move([one for one in seats.record.stints if one.seat == pushed.stint.seat], pushed, from_deal)
        require_no_hand_lost(played, seats.record.result())
        seats.store(write)
        after = {"number": from_deal, "leaves": pushed.leaves, "ahead": True}
        return seats.log(write, ChangeKind.SETTLE_SEATS, player=pushed.stint.player, after=after)


def _move(in_seat: list[Stint], pushed: PushedChange, from_deal: int) -> None:
    """Whoever hands the seat over at this very point, or takes it, moves too."""
    for stint in in_seat:
        if stint.first_deal == pushed.now and (stint == pushed.stint) != pushed.leaves:
            stint.first_deal = from_deal
        elif stint.last_deal == pushed.now - 1:
            stint.last_deal = from_deal - 1
    ends = [(stint.first_deal - 1, stint.last_deal) for stint in in_seat]
    if any(one > other for one, other in pairwise(end for both in ends for end in both if end is not None)):
        raise Refused(_("That would pass another change of this seat. Please settle that one first."))
    for stint in in_seat:
        stint.save()
