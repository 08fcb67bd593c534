"""A hall with tables at play, for the tests of the desk, the cards and the projector."""

import html
import re

from django.utils.html import strip_tags

from league.actions.sheets.events import Event, record_event
from league.actions.writing import TABLE_LINK
from league.basics.dates import evening_date
from tests.factories import play
from tests.match_days.checked_in import draw, evening, sheets_of

DEAL = "28*, 20, 19, 30.5, 18"


def hall(tables=2, deals=2, **fields):
    """Tonight's match day with its first round drawn, and that round's sheets. Five sit at each table."""
    day, _players = evening(5 * tables, **{"date": evening_date(), "deals_per_round": deals, **fields})
    return day, sheets_of(draw(day))


def confirm(sheet):
    record_event(sheet=sheet, event=Event.CONFIRM, by=TABLE_LINK)
    sheet.refresh_from_db()


def play_out(sheet, row=DEAL):
    sheet.refresh_from_db()
    play(sheet, *[row] * (sheet.rules.deals - sheet.deal_count))
    confirm(sheet)


def text_of(response):
    return html.unescape(re.sub(r"\s+", " ", strip_tags(response.text)))
