"""One deal in the middle of its sheet: who was in, who sat where, and where a voided one stood."""

from collections.abc import Sequence

from league.basics.change_kinds import ChangeKind
from league.models import Deal, Stint
from league.queries.sheets.record import Record
from league.rules.replay import Tally, tally_of


def tally_before(record: Record, number: int) -> Tally:
    return tally_of(record.setup, (deal.entry for deal in record.deals[: number - 1]))


def seats_in_deal(record: Record, number: int) -> list[int]:
    """Nobody is in after the sheet's end, so a deal that stands there may have whoever it was entered for."""
    tally = tally_before(record, number)
    if not tally.played_out:
        return tally.seats_in()
    seated = sorted(stint.seat for stint in record.stints if stint.span.covers(number))
    entry = record.deals[number - 1].entry if number <= len(record.deals) else None
    if entry is None or entry.lacks_hands:
        return seated
    return [seat for seat, text in enumerate(entry.hands) if text]


def stints_by_seat(stints: Sequence[Stint], number: int) -> dict[int, Stint]:
    """Who sat in each seat at that deal or last before it; failing that, who came first."""
    found: dict[int, Stint] = {}
    for stint in stints:
        if stint.seat not in found or stint.first_deal <= number:
            found[stint.seat] = stint
    return found


def gap_of(deal: Deal) -> int:
    """The number that a voided deal would have today, by the log of what came and went around it."""
    order: list[int | None] = []  # None is a deal that counts, an id one that was voided.
    moves = deal.sheet.changes.filter(
        action__in=(
            ChangeKind.VOID_DEAL,
            ChangeKind.RESTORE_DEAL,
            ChangeKind.INSERT_DEAL,
            ChangeKind.UNDO_DEAL,
        )
    )
    for move in moves:
        if move.action == ChangeKind.RESTORE_DEAL:
            order[order.index(move.deal_id)] = None
        elif moved := move.before or move.after:
            order += [None] * (moved["number"] - order.count(None))
            index = [index for index, voided in enumerate(order) if voided is None][moved["number"] - 1]
            if move.action == ChangeKind.VOID_DEAL:
                order[index] = move.deal_id
            elif move.action == ChangeKind.INSERT_DEAL:
                order.insert(index, None)
            else:
                del order[index]
    return order[: order.index(deal.pk)].count(None) + 1
