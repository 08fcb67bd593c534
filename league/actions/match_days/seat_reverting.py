"""Taking back a change of seats: stints, places and check-in marks go back to what the log kept."""

from itertools import combinations

from django.utils.translation import gettext as _

from league.actions.match_days.check_in import check_in, check_out
from league.actions.match_days.seats import MayHaveBegun, Seats, seats_of
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.basics.texts import MAX_REASON, checked_text
from league.models import Change, Player, Sheet, Stint
from league.queries.sheets.record import Record, record_of
from league.queries.sheets.seats import NOWHERE, Whereabouts, logged_whereabouts
from league.rules.sheet import Result

Step = tuple[Player, Whereabouts, Whereabouts]


class ChangedSince(Refused):
    def __init__(self) -> None:
        super().__init__(_("These seats have been changed again since. Take the later change back first."))


def take_back_seats(
    *, change: Change, not_begun: bool = False, reason: str = "", save_id: str = "", by: Actor
) -> Change:
    """`not_begun` is needed where other players get their old seat numbers back. See `MayHaveBegun`."""
    with writing(by) as write:
        steps = _steps_back(change)
        if change.sheet is None or not steps:
            raise Refused(_("This entry is no correction, and cannot be reverted."))
        if change.reverted_by.exists():
            raise Refused(_("This has been reverted already."))
        seats = seats_of(change.sheet, between_games=True)
        _require_as_left(seats, steps, not_begun)
        played = seats.record.result()
        for player, now, was in steps:
            _restore_seat(seats, player, now, was)
            _restore_presence(seats, player, now, was, by)
        if any(now.span != was.span for _player, now, was in steps):
            record = record_of(seats.record.sheet)
            _require_whole(record)
            _require_same_hands(played, record.result())
            _drop_spare_columns(record)
            if seats.layout == (change.after or {})["layout"]:
                seats.set_layout(*(change.before or {})["layout"])
            seats.store(write)
        reason = checked_text(reason, MAX_REASON)
        return seats.log(write, ChangeKind.TAKE_BACK_SEATS, reverts=change, reason=reason, client_id=save_id)


def _steps_back(change: Change) -> list[Step]:
    """Each player as they are known today, with what the change made of them, and what they were before."""
    before, after = logged_whereabouts(change.before), logged_whereabouts(change.after)
    players = Player.objects.select_related("merged_into").in_bulk(after)
    return [(players[pk].merged_into or players[pk], after[pk], before[pk]) for pk in after]


def _require_as_left(seats: Seats, steps: list[Step], not_begun: bool) -> None:
    if Sheet.objects.filter(previous=seats.record.sheet, voided=False).exists():
        raise Refused(_("The table has started its next game. Please change the seats there."))
    for player, now, was in steps:
        today = seats.at_first.get(player.pk, NOWHERE)
        if (today.span, today.placed) != (now.span, now.placed):
            raise ChangedSince
        if now.span != was.span:
            seats.require_unlocked()
        moves = now.span and was.span and now.span.seat != was.span.seat
        if moves and seats.record.deals:
            raise Refused(_("The table has begun without this seat. Please seat the player as a latecomer."))
        if moves and not seats.before_play(not_begun=not_begun):
            raise MayHaveBegun(seats.table)


def _restore_seat(seats: Seats, player: Player, now: Whereabouts, was: Whereabouts) -> None:
    if was.placed and not now.placed:
        seats.place(player)
    elif now.placed and not was.placed:
        seats.table.placements.filter(player=player).delete()
    stint = seats.stint_of(player)
    if was.span:
        stint = stint or Stint(sheet=seats.record.sheet, player=player, ranked=was.ranked)
        stint.seat, stint.first_deal, stint.last_deal = was.span
        stint.save()
    elif stint:
        stint.delete()


def _restore_presence(seats: Seats, player: Player, now: Whereabouts, was: Whereabouts, by: Actor) -> None:
    """Marks that have been set at the check-in since then stay."""
    if was.present and not now.present:
        lost = was.marks if seats.at_first.get(player.pk, NOWHERE).marks is None else None
        check_in(day=seats.day, player=player, by=by, **(lost or {}))
    elif now.present and not was.present:
        check_out(day=seats.day, player=player, by=by)


def _require_whole(record: Record) -> None:
    """A later change may have built on this one: no seat is missing or taken twice, and two can play."""
    spans, rules = [stint.span for stint in record.stints], record.sheet.rules
    gap = {span.seat for span in spans} != set(range(record.setup.seat_count))
    twice = any(a.seat == b.seat and a.covers(b.first_deal) for a, b in combinations(spans, 2))
    numbers = [1] if rules.has_tokens else range(1, rules.deals + 1)
    if gap or twice or any(sum(span.covers(number) for span in spans) < 2 for number in numbers):
        raise ChangedSince


def require_no_hand_lost(before: Result, after: Result) -> None:
    for was, now in zip(before.deals, after.deals, strict=True):
        if set(now.ignored) - set(was.ignored):
            lost = _("A hand of deal %(number)s would belong to nobody. Please correct the sheet first.")
            raise Refused(lost % {"number": now.number})


def _require_same_hands(before: Result, after: Result) -> None:
    require_no_hand_lost(before, after)
    for was, now in zip(before.deals, after.deals, strict=True):
        if after.setup.options.has_tokens and set(now.absent) - set(was.absent):
            raise Refused(_("The game has gone on since. Who left a token game is out."))


def _drop_spare_columns(record: Record) -> None:
    """The deals since a latecomer was booked have an empty column for the seat that has now gone."""
    count = record.setup.seat_count
    for deal in record.deals:
        if len(deal.hands) > count:
            deal.hands = deal.hands[:count]
            deal.save()
