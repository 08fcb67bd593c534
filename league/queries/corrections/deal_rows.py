"""Deals as the correction and objection pages show them."""

from typing import NamedTuple

from league.models import Deal
from league.queries.base.visibility import shown_name
from league.queries.results.log import Held, held_in
from league.queries.sheets.deals import stints_by_seat
from league.queries.sheets.record import Record


class DealRow(NamedTuple):
    deal: Deal
    seats: list[tuple[str, Held]]


def names_by_seat(record: Record, number: int, *, public: bool = False) -> dict[int, str]:
    return {
        seat: shown_name(stint.player, public=public)
        for seat, stint in stints_by_seat(record.stints, number).items()
    }


def deal_row(record: Record, deal: Deal, *, public: bool = False) -> DealRow:
    names, options = names_by_seat(record, deal.number or 1, public=public), record.sheet.rules
    return DealRow(deal, [(name, held_in(deal.entry, seat, options)) for seat, name in names.items()])
