"""The table's page, and the live link that follows it. Scripts draw both from the API's state."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.actions.sheets.starting import allows_rematch
from league.models import Sheet
from league.queries.seasons.rule_sentences import rule_sections
from league.queries.sheets.record import live_state, outline_of, sheet_state
from league.rules.options import Options
from league.templatetags.pads import script_words
from league.views.sheets.table_offline import page_modules, with_release
from league.web.access import may_start_sheets, sheet_for_scorekeeper, sheet_for_watcher
from league.web.hosts import reachable_url
from league.web.qr import qr_svg
from league.wording.table import sheet_texts, table_texts


@require_safe
@gzip_page
@cache_control(private=True, no_cache=True)
def table(request: HttpRequest, key: str) -> HttpResponse:
    """An unknown key gets the page too, without a sheet: the phone may hold deals for a replaced link."""
    own = {"api": reverse("api:get_sheet", args=[key]), "worker": reverse("table_worker")}
    try:
        sheet = sheet_for_scorekeeper(key)
    except Http404:
        return with_release(
            render(request, "table/table.html", blank_table_page(request, None, own), status=404)
        )
    context: dict[str, Any] = blank_table_page(request, sheet.rules, own | _sheet_links(request, sheet)) | {
        "sheet": sheet,
        "sections": rule_sections(sheet.preset, sheet.rules),
        "table_link": _shared(request, sheet.table_url),
        "live_link": _shared(request, reverse("watch", args=[sheet.watch_key])),
    }
    context["setup"]["state"] = sheet_state(outline_of(sheet))
    return with_release(render(request, "table/table.html", context))


def blank_table_page(
    request: HttpRequest, rules: Options | None, links: dict[str, Any] | None = None
) -> dict[str, Any]:
    """What `table/table.html` needs to show the sheets that a phone has."""
    setup = {"state": None, "links": {"site": _site_links(request), **(links or {})}}
    return {"words": script_words(table_texts(), rules), "modules": page_modules(), "setup": setup}


@require_safe
@gzip_page
@cache_control(private=True, no_cache=True)
def watch(request: HttpRequest, watch_key: str) -> HttpResponse:
    sheet = sheet_for_watcher(watch_key)
    setup = {
        "state": live_state(sheet),
        "links": {"api": reverse("api:watch_sheet", args=[watch_key])},
    }
    context = {"sheet": sheet, "setup": setup, "words": script_words(sheet_texts(), sheet.rules)}
    return render(request, "table/watch.html", context)


def _sheet_links(request: HttpRequest, sheet: Sheet) -> dict[str, Any]:
    drawn = sheet.table is not None and sheet.table.round.is_drawn
    may_found = sheet.table is None and may_start_sheets(request)
    return {
        "name": str(sheet),
        "corrections": None if sheet.regulars else reverse("table_corrections", args=[sheet.key]),
        "found": reverse("found_from_game", args=[sheet.key]) if may_found else None,
        "next": reverse("table_next", args=[sheet.key]) if drawn else None,
        "rematch": allows_rematch(sheet),
    }


def _site_links(request: HttpRequest) -> list[dict[str, str]]:
    back = urlencode({"next": request.path})
    languages = [
        {"href": f"{reverse('switch_language', args=[code])}?{back}", "text": name, "lang": code}
        for code, name in settings.LANGUAGES
        if code != get_language()
    ]
    return [*languages, {"href": reverse("home"), "text": _("Home page")}]


def _shared(request: HttpRequest, path: str) -> dict[str, str]:
    url = reachable_url(request, path)
    return {"url": url, "qr": qr_svg(url)}
