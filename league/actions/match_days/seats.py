"""The seats of one sheet while its seating changes. Parts of actions, run inside their `writing`."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from league.actions.sheets.deals import ANY_HISTORY, Seen
from league.actions.sheets.placing import place_at
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Write, require_open
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Locked, Refused
from league.models import Change, MatchDay, Player, Sheet, Stint, Table
from league.queries.base.rounds import waiting_at
from league.queries.sheets.record import Record, current_record, record_of
from league.queries.sheets.seats import NOWHERE, for_the_log, known_next_deal, whereabouts_at
from league.rules.options import Options


class DealUnknown(Refused):
    """Only the organiser can say from which deal the change holds."""

    def __init__(self, table: Table) -> None:
        ask = _(
            "How far %(table)s has come is not known here. Please ask there, and enter the deal's number."
        )
        super().__init__(ask % {"table": table})


class MayHaveBegun(Refused):
    """The change is right only before the first deal, and only the organiser can say that it is."""

    def __init__(self, *tables: Table) -> None:
        ask = _(
            "%(tables)s: whether play has begun is not known here. This change is right only before it has."
        )
        super().__init__(ask % {"tables": ", ".join(map(str, tables))})


@dataclass
class Seats:
    record: Record
    table: Table

    def __post_init__(self) -> None:
        self.at_first = whereabouts_at(self.record.sheet, self.table)
        self._layout_at_first = self.layout

    @property
    def day(self) -> MatchDay:
        return self.table.round.match_day

    @property
    def rules(self) -> Options:
        return self.record.sheet.rules

    @property
    def next_deal(self) -> int:
        """The first that has not arrived. The table may be further: see `known_next_deal`."""
        return len(self.record.deals) + 1

    @property
    def staying(self) -> list[Stint]:
        return [stint for stint in self.record.stints if stint.last_deal is None]

    @property
    def layout(self) -> list[int]:
        """What follows the seats on a sheet."""
        return [self.record.sheet.first_dealer, self.rules.min_players, self.rules.max_players]

    def set_layout(self, first_dealer: int, fewest: int, most: int) -> None:
        self.record.sheet.first_dealer = first_dealer
        self.record.sheet.options = replace(self.rules, min_players=fewest, max_players=most).as_json()

    def stint_of(self, player: Player) -> Stint | None:
        return next((stint for stint in self.record.stints if stint.player_id == player.pk), None)

    def sitting(self, player: Player) -> Stint:
        stint = self.stint_of(player)
        if stint is None or stint.last_deal is not None:
            raise Refused(_("%(name)s is no longer at this table.") % {"name": player})
        return stint

    def head_count(self, from_deal: int) -> int:
        """The most who sit at the table at once, from that deal on."""
        spans = [stint.span for stint in self.record.stints]
        arrivals = {max(span.first_deal, from_deal) for span in spans}
        return max(sum(span.covers(number) for span in spans) for number in arrivals)

    def head_count_of_next_game(self) -> int:
        return len(self.staying) + len(waiting_at(self.table))

    def require_unlocked(self) -> None:
        if self.record.sheet.is_locked or self.record.sheet.totals_only:
            raise Locked(_("This sheet is locked, so its seats stay as they are."))

    def require_changeable(self) -> None:
        if self.rules.has_tokens and self.record.sheet.finished:
            raise Refused(_("This game is over. Change the seats once the table has started its next."))
        self.require_unlocked()

    def before_play(self, *, not_begun: bool) -> bool:
        """`not_begun` is the organiser's word for it, which is needed where the table is not in touch."""
        return not self.record.deals and (not_begun or known_next_deal(self.record.sheet) == 1)

    def named_deal(self, number: int | None) -> int:
        """Without a number, the deal that the table is known to be at."""
        if number is None and (number := known_next_deal(self.record.sheet)) is None:
            raise DealUnknown(self.table)
        return number

    def checked_deal(self, number: int | None, *, earliest: int) -> int:
        """It may lie ahead of the deals that have arrived: the phone that is in touch may be a spare one."""
        sheet, rules = self.record.sheet, self.rules
        latest = rules.deals
        if sheet.finished:
            latest = len(self.record.deals)
        elif rules.has_tokens:
            # Each deal costs a life, except a tie: twice the lives at the table is beyond any real game.
            lives = self.record.setup.seat_count * (rules.tokens + 1)
            latest = self.next_deal + 2 * lives
        if earliest > latest:
            raise Refused(_("This sheet is finished and takes no more deals."))
        number = max(self.named_deal(None), earliest) if number is None else number
        if not earliest <= number <= latest:
            wrong = _("Please choose a deal from %(first)s to %(last)s.")
            raise Refused(wrong % {"first": earliest, "last": latest})
        return number

    def free_seat(self, from_deal: int) -> int:
        """While there is room for a new one, a seat is kept for whoever left it but is still in the hall."""
        count = self.record.setup.seat_count
        room = count < self.rules.max_players
        taken = {
            stint.seat
            for stint in self.record.stints
            if stint.last_deal is None
            or stint.last_deal >= from_deal
            or self.rules.has_tokens
            or (room and self.at_first[stint.player_id].present)
        }
        return min(set(range(count + 1)) - taken)

    def place(self, player: Player) -> None:
        placement = self.table.round.placements.filter(player=player).first()
        if placement and (placement.table_id != self.table.pk or self.stint_of(player)):
            twice = _("%(name)s already has a seat in this round: %(table)s.")
            raise Refused(twice % {"name": player, "table": placement.table})
        place_at(self.table, [player])

    def remove(self, stint: Stint) -> None:
        stint.delete()
        if not Stint.objects.filter(sheet__table=self.table, player=stint.player_id).exists():
            self.table.placements.filter(player=stint.player_id).delete()

    def close_gap(self, seat: int) -> None:
        """Only before play: a deal holds its hands by seat, on the server, on a phone and on paper."""
        sheet = self.record.sheet
        for later in sheet.stints.filter(seat__gt=seat):
            later.seat -= 1
            later.save()
        if sheet.first_dealer > seat:
            sheet.first_dealer -= 1

    def store(self, write: Write) -> Sheet:
        """Recounts the sheet from its stints as they now are in the database."""
        sheet, rules = self.record.sheet, self.rules
        record = record_of(sheet)
        starters = len({stint.seat for stint in record.stints if stint.first_deal == 1})
        fewest, most = min(rules.min_players, max(starters, 2)), max(rules.max_players, starters)
        self.set_layout(sheet.first_dealer % record.setup.seat_count, fewest, most)
        sheet.epoch += 1
        store_sheet(write, record)
        return sheet

    def log(self, write: Write, kind: ChangeKind, **fields: Any) -> Change:
        """The entry keeps all that has changed for anyone, so that it can be shown and taken back."""
        sides = self.at_first, whereabouts_at(self.record.sheet, self.table)
        touched = [pk for pk in sides[0] | sides[1] if sides[0].get(pk) != sides[1].get(pk)]
        for name, side, layout in zip(
            ("before", "after"), sides, (self._layout_at_first, self.layout), strict=True
        ):
            whereabouts = for_the_log({pk: side.get(pk, NOWHERE) for pk in touched})
            fields[name] = {**fields.get(name, {}), "whereabouts": whereabouts, "layout": layout}
        if fields["after"].get("number", 0) > self.next_deal:
            fields["after"]["ahead"] = True  # See `pushed_seats`.
        return write.log(kind, sheet=self.record.sheet, **fields)


def seats_of(sheet: Sheet, seen: Seen = ANY_HISTORY, *, between_games: bool = False) -> Seats:
    """`between_games` lets a finished token game pass, because its table plays on."""
    if not Sheet.objects.filter(pk=sheet.pk, voided=False).exists():
        raise Refused(_("This sheet is no longer in play. Please look at the round again."))
    record = current_record(sheet)
    table = record.sheet.table
    if table is None:
        raise Refused(_("Only a sheet of a match day has seats to change."))
    require_open(record.sheet.season)
    seen.require(record)
    seats = Seats(record, table)
    if not (between_games and seats.rules.has_tokens) or table.round.closed:
        seats.require_changeable()
    return seats
