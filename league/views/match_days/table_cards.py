"""From a table card to its sheet, and from a finished sheet to the next seats. None needs an account."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from league.actions.sheets.card_keys import CODE_DIGITS
from league.basics.dates import evening_date
from league.queries.base.evening import evening_of
from league.queries.base.rounds import drawn_round
from league.queries.base.visibility import is_public
from league.queries.match_days.hall_seats import next_seats
from league.queries.match_days.table_cards import card_with_code, card_with_key, tables_for_card
from league.web.access import sheet_for_scorekeeper
from league.web.caching import fresh_page
from league.web.throttle import SHORT_CODES, Throttled


@require_http_methods(["GET", "HEAD", "POST"])
def table_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "table/code.html")
    typed = request.POST.get("code", "")[:40]
    code = re.sub(r"[^0-9]", "", typed)
    error, status = (
        _("The code has %(count)s digits. Please look at the table card again.") % {"count": CODE_DIGITS},
        200,
    )
    if len(code) == CODE_DIGITS:
        try:
            SHORT_CODES.require(request)
        except Throttled as refusal:
            error, status = _("%(refusal)s The QR code on the card still works.") % {"refusal": refusal}, 429
        else:
            if card := card_with_code(code):
                return redirect("table_card", card.key)
            SHORT_CODES.count(request)
            error = _("No table has this code today. Check the digits and the date on the card.")
    return render(request, "table/code.html", {"typed": typed, "error": error}, status=status)


@require_safe
@never_cache
def table_card(request: HttpRequest, card_key: str) -> HttpResponse:
    card = card_with_key(card_key)
    if card is None:
        return render(request, "table/card_gone.html", status=404)
    tables = tables_for_card(card)
    return redirect(tables[0].sheet.table_url) if len(tables) == 1 else redirect("table_card_wait", card.key)


@require_safe
@fresh_page
def table_card_wait(request: HttpRequest, card_key: str) -> HttpResponse:
    """Never redirects, so that it can be polled. Its script follows the link once there is just one."""
    card = card_with_key(card_key)
    if card is None:
        return render(request, "table/card_gone.html", status=404)
    day, today = card.match_day, evening_date()
    context = {
        "card": card,
        "day": day,
        "today": today,
        "tables": tables_for_card(card),
        "drawn": drawn_round(day, 1) is not None,
    }
    return render(request, "table/card_wait.html", context)


@require_safe
@fresh_page
def table_next(request: HttpRequest, key: str) -> HttpResponse:
    sheet = sheet_for_scorekeeper(key)
    if sheet.table is None:
        return redirect(sheet.table_url)
    played = sheet.table.round
    evening = evening_of(played.match_day)
    coming = evening.drawn_after(played)
    context = {
        "sheet": sheet,
        "day": played.match_day,
        "coming": coming and coming.round,
        "seats": next_seats(sheet, coming) if coming else [],
        "was_last": not evening.to_draw,
        "is_public": is_public(sheet),
    }
    return render(request, "table/next.html", context)
