from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from league.actions.transfer.taking_back import take_back_import
from league.queries.transfer.past_imports import changes_since, past_import, standing_imports
from league.views.base.organising import form_page, refusal_as_message
from league.web.access import actor, season_for_organiser


@form_page
def take_back(request: HttpRequest, slug: str, import_id: int) -> HttpResponse:
    season = season_for_organiser(request, slug)
    change = get_object_or_404(standing_imports(season), pk=import_id)
    if request.method == "POST":
        with refusal_as_message(request):
            take_back_import(change=change, by=actor(request))
            messages.success(request, _("The import is taken back."))
        return redirect("import_files", slug)
    context = {"season": season, "past": past_import(change), "later": changes_since(change)}
    return render(request, "organiser/transfer/import_take_back.html", context)
