from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.match_days.closing import unlock_sheet
from league.actions.sheets.links import replace_live_link, replace_table_link, share_sheet
from league.basics.refusals import Refused
from league.models import Sheet
from league.queries.match_days.table_cards import card_of_sheet
from league.views.base.organising import form_page
from league.web.access import actor, sheet_for_corrector
from league.web.hosts import reachable_url
from league.web.qr import qr_svg


@form_page
def sheet_links(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    sheet = sheet_for_corrector(request, sheet_id)
    if request.method == "POST":
        try:
            messages.success(request, _act(request, sheet))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("sheet_links", sheet_id)
    paths = {
        "table": sheet.table_url,
        "live": reverse("watch", args=[sheet.watch_key]),
        "public": sheet.get_absolute_url(),
    }
    urls = {name: reachable_url(request, path) for name, path in paths.items()}
    context = {
        "sheet": sheet,
        "card": card_of_sheet(sheet),
        "stints": sheet.stints.select_related("player"),
        "links": {name: {"url": url, "qr": qr_svg(url)} for name, url in urls.items()},
    }
    return render(request, "organiser/sheets/sheet_links.html", context)


def _act(request: HttpRequest, sheet: Sheet) -> str:
    match request.POST.get("do"):
        case "replace_table_link":
            replace_table_link(sheet=sheet, by=actor(request))
            if card_of_sheet(sheet):
                return _(
                    "The table link and the table card are replaced. Give the new ones to the scorekeeper."
                )
            return _("The table link is replaced. Give the new one to the scorekeeper.")
        case "replace_live_link":
            replace_live_link(sheet=sheet, by=actor(request))
            return _("The live link is replaced.")
        case "unlock":
            unlock_sheet(sheet=sheet, reason=request.POST.get("reason", ""), by=actor(request))
            return _("The game is unlocked. A phone with waiting deals can send them now.")
        case "share":
            share_sheet(sheet=sheet, shared=True, by=actor(request))
            return _("The game is shared.")
        case "unshare":
            share_sheet(sheet=sheet, shared=False, by=actor(request))
            return _("The game is private again.")
    raise Refused(_("Nothing was changed. Please use one of the buttons."))
