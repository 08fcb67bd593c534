"""What a table's phone sends, for the tests and benchmarks that need many of them."""

import uuid

from league.models import Deal
from league.queries.sheets.sums import differences_on, sheets_with_deals

HANDS = ["28", "20", "HA HK H9", "17", "25"]


def new_deal(**changes):
    return {"id": str(uuid.uuid4()), "hands": HANDS, "knocker": 0, **changes}


def deal_path(sheet, number):
    return f"/api/sheets/{sheet.key}/deals/{number}"


def stored_ids(sheet):
    return list(Deal.objects.filter(sheet=sheet).order_by("number").values_list("client_id", flat=True))


def recount_differences():
    return [difference for sheet in sheets_with_deals() for difference in differences_on(sheet)]
