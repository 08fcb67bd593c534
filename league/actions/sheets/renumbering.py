"""Takes a deal out of a sheet's order or puts one in, so that every other deal keeps its players."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import F

from league.models import Deal, Stint
from league.queries.sheets.record import Record

# Far above any sheet's length. Numbers go there first, because `n = n + 1` trips the unique constraint.
_PARKED = 1_000_000


class SeatTurnover(NamedTuple):
    """For each seat, how many of its stints had begun by one deal, and how many had ended before it."""

    come: list[int]
    gone: list[int]


def seating_at(record: Record, number: int) -> SeatTurnover:
    seats = record.setup.seat_count
    seating = SeatTurnover([0] * seats, [0] * seats)
    for stint in record.stints:
        seating.come[stint.seat] += stint.first_deal <= number
        seating.gone[stint.seat] += stint.last_deal is not None and stint.last_deal < number
    return seating


def take_out(record: Record, number: int) -> None:
    deal = record.deals.pop(number - 1)
    deal.status, deal.number = Deal.Status.VOIDED, None
    deal.save()
    _shift_deals(record, number + 1, -1)
    for stint in record.stints:
        stint.first_deal -= stint.first_deal > number
        if stint.last_deal is not None and stint.last_deal >= number:
            stint.last_deal -= 1


def put_in(record: Record, deal: Deal, number: int, seating: SeatTurnover) -> None:
    _shift_deals(record, number, +1)
    deal.status, deal.number = Deal.Status.PLAYED, number
    deal.save()
    record.deals.insert(number - 1, deal)
    make_room(record, number, seating)


def make_room(record: Record, number: int, seating: SeatTurnover) -> None:
    """Stretches the stints, in memory. Where players changed at this very gap, `seating` says who played."""
    for earlier, stint in _with_earlier_count(record.stints):
        known = stint.seat < len(seating.come)
        has_come = known and earlier < seating.come[stint.seat]
        has_gone = known and earlier < seating.gone[stint.seat]
        if stint.first_deal > number or (stint.first_deal == number and not has_come):
            stint.first_deal += 1
        last = stint.last_deal
        if last is not None and (last >= number or (last == number - 1 and not has_gone)):
            stint.last_deal = last + 1


def _with_earlier_count(stints: list[Stint]) -> Iterator[tuple[int, Stint]]:
    for index, stint in enumerate(stints):
        yield sum(other.seat == stint.seat for other in stints[:index]), stint


def _shift_deals(record: Record, first: int, step: int) -> None:
    deals = record.sheet.deals
    deals.filter(number__gte=first).update(number=F("number") + _PARKED)
    deals.filter(number__gte=_PARKED).update(number=F("number") - _PARKED + step)
    for deal in record.deals:
        if deal.number is not None and deal.number >= first:
            deal.number += step
