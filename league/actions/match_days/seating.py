"""Changes at one table: a latecomer, a substitute, a player who leaves or comes back. Nobody else moves.

`from_deal` may be left out only where the table's phone is in touch. Otherwise: `DealUnknown`.
"""

from django.utils.translation import gettext as _

from league.actions.match_days.check_in import check_in, check_out
from league.actions.match_days.seats import Seats, seats_of
from league.actions.players.adding import as_player
from league.actions.sheets.deals import ANY_HISTORY, Seen
from league.actions.sheets.presence import come_back, leave
from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Change, Player, Sheet, Stint
from league.queries.players.name_matches import Newcomer
from league.rules.cards import players_served


def seat_latecomer(
    *,
    sheet: Sheet,
    player: Player | Newcomer,
    from_deal: int | None = None,
    beyond_limit: bool = False,
    seen: Seen = ANY_HISTORY,
    by: Actor,
) -> Change:
    """In a seat that has been left, or in a new one. Whoever has left this sheet gets their own seat back.

    A token game that has begun goes on without them.
    """
    with writing(by) as write:
        seats = seats_of(sheet, seen, between_games=True)
        player = as_player(player, by=by)
        has_tokens, own = seats.rules.has_tokens, seats.stint_of(player)
        if own and own.last_deal is not None and not (has_tokens and own.last_deal < len(seats.record.deals)):
            return reinstate(sheet=sheet, player=player, by=by)
        begun = seats.record.deals or seats.record.sheet.finished
        if has_tokens and (begun or seats.named_deal(from_deal) > 1):
            return _wait_for_next_game(write, seats, player, beyond_limit)
        seats.require_changeable()
        seats.place(player)
        first = seats.checked_deal(from_deal, earliest=seats.next_deal)
        _require_room(seats, seats.head_count(first), beyond_limit)
        _seat(seats, player, seats.free_seat(first), first, by)
        seats.store(write)
        return seats.log(write, ChangeKind.SEAT_LATECOMER, player=player, after={"number": first})


def substitute(
    *,
    sheet: Sheet,
    leaving: Player,
    player: Player | Newcomer,
    from_deal: int | None = None,
    goes_home: bool = True,
    seen: Seen = ANY_HISTORY,
    by: Actor,
) -> Change:
    """`from_deal` may lie behind: the table often plays on under the old name for a while."""
    with writing(by) as write:
        seats = seats_of(sheet, seen)
        old = seats.sitting(leaving)
        first = seats.checked_deal(from_deal, earliest=old.first_deal)
        player = as_player(player, by=by)
        seats.place(player)
        _seat(seats, player, old.seat, first, by)
        if first == old.first_deal:
            seats.remove(old)
        else:
            old.last_deal = first - 1
            old.save()
        if goes_home:
            check_out(day=seats.day, player=leaving, by=by)
        seats.store(write)
        before, after = {"player": leaving.pk}, {"player": player.pk, "number": first}
        return seats.log(write, ChangeKind.SUBSTITUTE, player=player, before=before, after=after)


def leave_table(
    *,
    sheet: Sheet,
    player: Player,
    from_deal: int | None = None,
    goes_home: bool = True,
    not_begun: bool = False,
    seen: Seen = ANY_HISTORY,
    by: Actor,
) -> Change:
    """`from_deal` is the first deal without them. They keep what they have played.

    The seat stays on the sheet, empty, unless the table is known or said to have `not_begun`.
    """
    with writing(by) as write:
        seats = seats_of(sheet, seen)
        stint = seats.sitting(player)
        if not_begun and (seats.record.deals or from_deal not in (None, 1)):
            raise Refused(
                _("Either the table has not begun, or it has played some deals. Please look again.")
            )
        earliest = max(seats.next_deal, stint.first_deal)
        first = seats.checked_deal(earliest if not_begun else from_deal, earliest=earliest)
        if seats.rules.has_tokens and first == 1 and len(seats.staying) <= 2:
            raise Refused(_("At least two must stay. End the sheet instead."))
        leave(seats.record, stint, last_deal=first - 1)
        stint.save()
        if first == stint.first_deal:
            _drop_unplayed(seats, stint, not_begun)
        if goes_home:
            check_out(day=seats.day, player=player, by=by)
        seats.store(write)
        return seats.log(write, ChangeKind.LEAVE_TABLE, player=player, after={"number": first})


def reinstate(*, sheet: Sheet, player: Player, seen: Seen = ANY_HISTORY, by: Actor) -> Change:
    """A player who has left comes back, and has sat out the deals between."""
    with writing(by) as write:
        seats = seats_of(sheet, seen)
        if (stint := seats.stint_of(player)) is None:
            raise Refused(_("Nobody has left this seat."))
        come_back(seats.record, stint)
        stint.save()
        check_in(day=seats.day, player=player, by=by)
        seats.store(write)
        return seats.log(write, ChangeKind.REINSTATE, player=player)


def _seat(seats: Seats, player: Player, seat: int, first_deal: int, by: Actor) -> None:
    ranked = check_in(day=seats.day, player=player, by=by).ranked
    Stint.objects.create(
        sheet=seats.record.sheet, seat=seat, player=player, first_deal=first_deal, ranked=ranked
    )


def _wait_for_next_game(write: Write, seats: Seats, player: Player, beyond_limit: bool) -> Change:
    own = seats.stint_of(player)
    if (own is None or own.last_deal is not None) and player.stints.filter(sheet__table=seats.table).exists():
        raise Refused(_("This game has begun. Who has left can come back at the start of the next."))
    if own is None and (now := seats.at_first.get(player.pk)) and now.placed and now.present:
        raise Refused(_("%(name)s already waits for the next game at this table.") % {"name": player})
    heads = seats.head_count_of_next_game()
    seats.place(player)
    _require_room(seats, heads, beyond_limit)
    check_in(day=seats.day, player=player, by=write.by)
    return seats.log(write, ChangeKind.SEAT_LATECOMER, player=player)


def _require_room(seats: Seats, heads: int, beyond_limit: bool) -> None:
    if heads >= players_served(seats.rules.deck):
        full = _("%(table)s is full: the cards do not go round. Choose another, or wait for the next round.")
    elif heads >= seats.rules.max_players and not beyond_limit:
        full = _("%(table)s is full. Allow more players below, choose another, or wait for the next round.")
    else:
        return
    raise Refused(full % {"table": seats.table})


def _drop_unplayed(seats: Seats, stint: Stint, not_begun: bool) -> None:
    """A stint without a deal is taken off the sheet, unless its seat's index depends on it."""
    if sum(other.seat == stint.seat for other in seats.record.stints) > 1:
        seats.remove(stint)
    elif seats.before_play(not_begun=not_begun):
        seats.remove(stint)
        seats.close_gap(stint.seat)
