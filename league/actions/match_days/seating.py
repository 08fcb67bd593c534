"""Changes at one table: a latecomer, a substitute, a player who leaves. Nobody else moves."""

from django.utils.translation import gettext as _

from league.actions.match_days.check_in import check_in, check_out
from league.actions.match_days.seats import Seats, seats_of
from league.actions.players.adding import as_player
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.models import Player, Sheet, Stint
from league.queries.players.name_matches import Newcomer
from league.rules.cards import players_served


def seat_latecomer(
    *,
    sheet: Sheet,
    player: Player | Newcomer,
    from_deal: int | None = None,
    beyond_limit: bool = False,
    by: Actor,
) -> None:
    """In a seat that has been left, or in a new one. A token game that has begun goes on without them."""
    with writing(by) as write:
        seats = seats_of(sheet, between_games=True)
        rules = seats.rules
        most = players_served(rules.deck) if beyond_limit else rules.max_players
        if seats.head_count() >= most:
            raise Refused(_("%(table)s is full. Please choose another.") % {"table": seats.table})
        player = as_player(player, by=by)
        ranked = seats.admit(player, by)
        if rules.has_tokens and (seats.next_deal > 1 or seats.record.sheet.finished):
            if player.stints.filter(sheet__table=seats.table).exists():
                raise Refused(_("This game has begun. Who has left can come back at the start of the next."))
            write.log(ChangeKind.SEAT_LATECOMER, sheet=seats.record.sheet, player=player)
            return
        seats.require_changeable()
        first = seats.checked_deal(from_deal, earliest=seats.next_deal)
        seat = seats.free_seat(first)
        Stint.objects.create(sheet=sheet, seat=seat, player=player, first_deal=first, ranked=ranked)
        write.log(ChangeKind.SEAT_LATECOMER, sheet=seats.store(write), player=player, after={"number": first})


def substitute(
    *,
    sheet: Sheet,
    leaving: Player,
    player: Player | Newcomer,
    from_deal: int | None = None,
    goes_home: bool = True,
    by: Actor,
) -> None:
    """`from_deal` may lie behind: the table often plays on under the old name for a while."""
    with writing(by) as write:
        seats = seats_of(sheet)
        old = seats.sitting(leaving)
        first = seats.checked_deal(from_deal, earliest=old.first_deal)
        player = as_player(player, by=by)
        ranked = seats.admit(player, by)
        Stint.objects.create(sheet=sheet, seat=old.seat, player=player, first_deal=first, ranked=ranked)
        seats.end(old, last_deal=first - 1)
        if goes_home:
            check_out(day=seats.day, player=leaving, by=by)
        write.log(
            ChangeKind.SUBSTITUTE,
            sheet=seats.store(write),
            player=player,
            before={"player": leaving.pk},
            after={"player": player.pk, "number": first},
        )


def leave_table(
    *, sheet: Sheet, player: Player, from_deal: int | None = None, goes_home: bool = True, by: Actor
) -> None:
    """`from_deal` is the first deal without them. They keep what they have played."""
    with writing(by) as write:
        seats = seats_of(sheet)
        stint = seats.sitting(player)
        if len(seats.staying) <= 2 and not (seats.rules.has_tokens and seats.record.deals):
            raise Refused(_("At least two must stay. End the sheet instead."))
        first = seats.checked_deal(from_deal, earliest=seats.next_deal)
        seats.end(stint, last_deal=first - 1)
        if goes_home:
            check_out(day=seats.day, player=player, by=by)
        write.log(ChangeKind.LEAVE_TABLE, sheet=seats.store(write), player=player, after={"number": first})


def reinstate(*, sheet: Sheet, player: Player, by: Actor) -> None:
    """Takes back a player's leaving. If a substitute took the seat, its hands become the player's again."""
    with writing(by) as write:
        seats = seats_of(sheet)
        stint, successor = _left(seats, player)
        stint.last_deal = successor.last_deal if successor else None
        stint.save()
        if successor:
            seats.remove(successor)
        check_in(day=seats.day, player=player, by=by)
        before = {"player": successor.player_id} if successor else None
        write.log(ChangeKind.REINSTATE, sheet=seats.store(write), player=player, before=before)


def _left(seats: Seats, player: Player) -> tuple[Stint, Stint | None]:
    """The stint that has ended, and the one that follows it in its seat."""
    stints = seats.record.stints
    stint = next((one for one in stints if one.player_id == player.pk), None)
    if stint is None or stint.last_deal is None:
        raise Refused(_("Nobody has left this seat."))
    successor = next((one for one in stints[stints.index(stint) + 1 :] if one.seat == stint.seat), None)
    if successor is None and seats.rules.has_tokens and stint.last_deal < len(seats.record.deals):
        raise Refused(_("The game has gone on since. Who left a token game is out."))
    if successor and successor.first_deal > stint.last_deal + 1:
        raise Refused(_("%(name)s has since been given this seat.") % {"name": successor.player})
    return stint, successor
