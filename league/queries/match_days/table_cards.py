"""Finding a table card, and how many a match day needs."""

from math import ceil

from django.db.models import Max

from league.basics.dates import evening_date
from league.draw.sizes import USUAL_SIZE
from league.models import MatchDay, Sheet, TableCard
from league.queries.base.evening import TableProgress, evening_of
from league.queries.base.rounds import highest_drawn_table

USUAL_TABLES = 12


def card_with_key(key: str) -> TableCard | None:
    return TableCard.objects.select_related("match_day__season").filter(key=key).first()


def card_with_code(code: str) -> TableCard | None:
    """Another day's code is as wrong as any, so that guessing pays on one evening only."""
    return TableCard.objects.filter(code=code, match_day__date=evening_date()).first()


def cards_of(day: MatchDay, *, only: int | None = None, up_to: int | None = None) -> list[TableCard]:
    cards = day.cards.filter(number__lte=up_to) if up_to else day.cards.all()
    return list(cards.filter(number=only) if only else cards)


def card_of_sheet(sheet: Sheet) -> TableCard | None:
    """Only a drawn table is opened by a card."""
    table = sheet.table
    if table is None or not table.round.is_drawn:
        return None
    return table.round.match_day.cards.filter(number=table.number).first()


def tables_for_card(card: TableCard) -> list[TableProgress]:
    """A card works on its own evening only."""
    day = card.match_day
    return evening_of(day).tables_at(card.number) if day.date == evening_date() else []


def likely_tables(day: MatchDay) -> int:
    fixed = day.attendances.aggregate(most=Max("fixed_table", default=0))["most"]
    expected = day.table_count or ceil(day.attendances.count() / USUAL_SIZE)
    return max(day.cards.count(), highest_drawn_table(day), fixed, expected) or USUAL_TABLES
