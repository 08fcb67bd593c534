from collections.abc import Callable, Mapping

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.actions.regulars.group import found_from_game, found_regulars, require_first_game
from league.basics.refusals import Refused
from league.forms.regulars import FirstGameForm, FoundingForm
from league.forms.seasons.options import RulesForm
from league.models import Season
from league.queries.sheets.series import whole_chain
from league.views.base.organising import form_page, sent
from league.web.access import actor, may_start_sheets, require, sheet_for_scorekeeper
from league.web.throttle import GUEST_SHEETS, Throttled


@form_page
def found(request: HttpRequest) -> HttpResponse:
    require(request, may_start_sheets(request))
    form, rules_form = FoundingForm(sent(request)), RulesForm(sent(request), prefix="rules")
    page = {"form": form, "rules_form": rules_form}
    if not (form.is_valid() & rules_form.is_valid()):
        return render(request, "regulars/found.html", page)
    rules = {name: rules_form.cleaned_data[name] for name in ("preset", "options")}
    return _founded(
        request, page, form, lambda: found_regulars(**form.cleaned_data, **rules, by=actor(request))
    )


@form_page
def found_from(request: HttpRequest, key: str) -> HttpResponse:
    sheet = sheet_for_scorekeeper(key)
    form = FirstGameForm(sent(request))
    page = {"form": form, "sheet": sheet, "games": sum(game.deal_count > 0 for game in whole_chain(sheet))}
    try:
        require_first_game(sheet)
    except Refused as refusal:
        return render(request, "regulars/found.html", page | {"refusal": refusal})
    require(request, may_start_sheets(request))
    if not form.is_valid():
        return render(request, "regulars/found.html", page)
    return _founded(
        request, page, form, lambda: found_from_game(sheet=sheet, **form.cleaned_data, by=actor(request))
    )


def _founded(
    request: HttpRequest, page: Mapping[str, object], form: BaseForm, found_it: Callable[[], Season]
) -> HttpResponse:
    is_guest = not request.user.is_authenticated
    try:
        if is_guest:
            GUEST_SHEETS.require(request)
        regulars = found_it()
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return render(
            request, "regulars/found.html", page, status=429 if isinstance(refusal, Throttled) else 200
        )
    if is_guest:
        GUEST_SHEETS.count(request)
    messages.success(
        request, _("This link is the only way to your table. Print the beer mat, or send it round.")
    )
    return redirect("regulars_links", regulars.key)
