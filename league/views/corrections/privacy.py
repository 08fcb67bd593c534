"""A player's wishes: a short name, a copy of their data, and being forgotten."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.actions.corrections.privacy import anonymise_player, anonymous_name, set_short_name
from league.basics.refusals import Refused
from league.forms.corrections.privacy import AnonymiseForm, ExportForm, ShortNameForm
from league.models import Player
from league.queries.corrections.personal_data import (
    guests_named_like,
    people_found,
    personal_data,
    with_duplicates,
)
from league.queries.corrections.same_person import accounts_named_like
from league.views.base.organising import form_page
from league.web.access import actor, is_admin, may_merge_player, player_for_organiser, require, require_admin

NAMES_A_PAGE = 50


@require_safe
def find_person(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    query = request.GET.get("q", "").strip()
    found = people_found(query)
    context = {"query": query, "page": Paginator(found, NAMES_A_PAGE).get_page(request.GET.get("page"))}
    return render(request, "organiser/corrections/find_person.html", context)


@form_page
def player_privacy(request: HttpRequest, player_id: int) -> HttpResponse:
    player = player_for_organiser(request, player_id)
    if player.merged_into_id:
        return redirect("player_privacy", player.merged_into_id)
    # Friendly games are private, and an organiser does not learn who played them.
    guests = guests_named_like(player) if is_admin(request) else []
    # A short name shows in every season, so it is not for the organiser of only some of them.
    may_change = may_merge_player(request, player)
    require(request, may_change or request.method != "POST")
    sent = request.POST if request.method == "POST" else None
    form = ShortNameForm(sent, player, guests, initial={"short_name": player.short_name})
    if form.is_valid():
        try:
            set_short_name(player=player, **form.cleaned_data, by=actor(request))
        except Refused as refusal:
            form.add_error("short_name", str(refusal))
        else:
            messages.success(request, _("Saved."))
            return redirect("player_privacy", player_id)
    export_form = ExportForm(None, player, guests, auto_id="file_%s")
    context = {"player": player, "form": form, "may_change": may_change, "export_form": export_form}
    return render(request, "organiser/corrections/player_privacy.html", context)


def anonymise(request: HttpRequest, player_id: int) -> HttpResponse:
    player = _player_for_admin(request, player_id)
    if player.anonymised or player.merged_into_id:
        return redirect("player_privacy", player_id)
    sent = request.POST if request.method == "POST" else None
    form = AnonymiseForm(sent, player, guests_named_like(player))
    if form.is_valid():
        try:
            anonymise_player(player=player, **form.choices(), by=actor(request))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("player_privacy", player_id)
    context = {"player": player, "form": form, "new_name": anonymous_name(player)}
    return render(request, "organiser/corrections/anonymise.html", context)


@require_safe
@never_cache
def export_player(request: HttpRequest, player_id: int) -> HttpResponse:
    player = _player_for_admin(request, player_id)
    ticked = request.GET.getlist("guests")
    guests = [guest for guest in guests_named_like(player) if str(guest.pk) in ticked]
    alike = accounts_named_like(with_duplicates([player]))
    accounts = [account for account in alike if str(account.pk) in request.GET.getlist("accounts")]
    return JsonResponse(
        personal_data(player, guests, accounts),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="player-{player.pk}.json"'},
    )


def _player_for_admin(request: HttpRequest, player_id: int) -> Player:
    require_admin(request)
    return get_object_or_404(Player, pk=player_id)
