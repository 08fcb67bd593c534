"""The seats of one sheet while its seating changes. Parts of actions, run inside their `writing`."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from league.actions.match_days.check_in import check_in
from league.actions.sheets.placing import place_at
from league.actions.sheets.sums import store_sheet
from league.actions.writing import Actor, Write, require_open
from league.basics.refusals import Locked, Refused
from league.models import MatchDay, Player, Sheet, Stint, Table
from league.queries.base.rounds import waiting_at
from league.queries.sheets.record import Record, current_record, record_of
from league.rules.options import Options


@dataclass
class Seats:
    record: Record
    table: Table

    @property
    def day(self) -> MatchDay:
        return self.table.round.match_day

    @property
    def rules(self) -> Options:
        return self.record.sheet.rules

    @property
    def next_deal(self) -> int:
        return len(self.record.deals) + 1

    @property
    def staying(self) -> list[Stint]:
        return [stint for stint in self.record.stints if stint.last_deal is None]

    def head_count(self) -> int:
        return len(self.staying) + len(waiting_at(self.table))

    def require_changeable(self) -> None:
        sheet = self.record.sheet
        if self.rules.has_tokens and sheet.finished:
            raise Refused(_("This game is over. Change the seats once the table has started its next."))
        if sheet.is_locked or sheet.totals_only:
            raise Locked(_("This sheet is locked, so its seats stay as they are."))

    def checked_deal(self, number: int | None, *, earliest: int) -> int:
        """On a points sheet it may lie ahead, for a table that keeps score on paper or has no signal."""
        latest = self.next_deal if self.rules.has_tokens else self.rules.deals
        if self.record.sheet.finished:
            latest = min(latest, len(self.record.deals))
        if earliest > latest:
            raise Refused(_("This sheet is finished and takes no more deals."))
        number = max(self.next_deal, earliest) if number is None else number
        if not earliest <= number <= latest:
            wrong = _("Please choose a deal from %(first)s to %(last)s.")
            raise Refused(wrong % {"first": earliest, "last": latest})
        return number

    def sitting(self, player: Player) -> Stint:
        for stint in self.staying:
            if stint.player_id == player.pk:
                return stint
        raise Refused(_("%(name)s is no longer at this table.") % {"name": player})

    def free_seat(self, from_deal: int) -> int:
        taken = {s.seat for s in self.record.stints if s.last_deal is None or s.last_deal >= from_deal}
        return min(set(range(self.record.setup.seat_count + 1)) - taken)

    def admit(self, player: Player, by: Actor) -> bool:
        """Checks the player in and places them at this table. Returns whether they are ranked."""
        placement = self.table.round.placements.filter(player=player).first()
        on_sheet = any(stint.player_id == player.pk for stint in self.record.stints)
        if placement and (placement.table_id != self.table.pk or on_sheet):
            twice = _("%(name)s already has a seat in this round: %(table)s.")
            raise Refused(twice % {"name": player, "table": placement.table})
        place_at(self.table, [player])
        return check_in(day=self.day, player=player, by=by).ranked

    def end(self, stint: Stint, *, last_deal: int) -> None:
        """A stint without a deal is taken off the sheet, unless stored deals have a column for it alone."""
        shared = Stint.objects.filter(sheet=self.record.sheet, seat=stint.seat).count() > 1
        has_column = any(len(deal.hands) > stint.seat for deal in self.record.deals)
        if last_deal < stint.first_deal and (shared or not has_column):
            self.remove(stint)
        else:
            stint.last_deal = max(last_deal, stint.first_deal - 1)
            stint.save()

    def remove(self, stint: Stint) -> None:
        sheet = self.record.sheet
        stint.delete()
        if not Stint.objects.filter(sheet__table=self.table, player=stint.player_id).exists():
            self.table.placements.filter(player=stint.player_id).delete()
        if not sheet.stints.filter(seat=stint.seat).exists():
            for later in sheet.stints.filter(seat__gt=stint.seat):
                later.seat -= 1
                later.save()
            if sheet.first_dealer > stint.seat:
                sheet.first_dealer -= 1

    def store(self, write: Write) -> Sheet:
        """Recounts the sheet from its stints as they now are in the database."""
        sheet, rules = self.record.sheet, self.rules
        record = record_of(sheet)
        starters = sum(stint.first_deal == 1 for stint in record.stints)
        fewest, most = min(rules.min_players, max(starters, 2)), max(rules.max_players, starters)
        sheet.options = replace(rules, min_players=fewest, max_players=most).as_json()
        sheet.first_dealer %= record.setup.seat_count
        sheet.epoch += 1
        store_sheet(write, record)
        return sheet


def seats_of(sheet: Sheet, *, between_games: bool = False) -> Seats:
    """`between_games` lets a finished token game pass, because its table plays on."""
    if not Sheet.objects.filter(pk=sheet.pk, voided=False).exists():
        raise Refused(_("This sheet is no longer in play. Please look at the round again."))
    record = current_record(sheet)
    table = record.sheet.table
    if table is None:
        raise Refused(_("Only a sheet of a match day has seats to change."))
    require_open(record.sheet.season)
    seats = Seats(record, table)
    if not (between_games and seats.rules.has_tokens) or table.round.closed:
        seats.require_changeable()
    return seats
