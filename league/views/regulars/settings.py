"""What regulars change about themselves: rules and stake, names, links, and whether they go on."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.regulars.group import change_regulars, delete_regulars, replace_regulars_link
from league.actions.regulars.names import join_names, part_names, remove_name, rename
from league.basics.names import same_key
from league.basics.refusals import Refused
from league.forms.regulars import RegularsForm
from league.forms.seasons.options import RulesForm
from league.models import Player, Season
from league.queries.regulars.games import games_together, joined_names, member_named, names_of, newest_games
from league.views.base.organising import as_id, form_page, refusal_as_message, refusal_on, sent
from league.web.access import actor, regulars_for_player
from league.web.hosts import reachable_url
from league.web.qr import qr_svg


@form_page
def settings(request: HttpRequest, key: str) -> HttpResponse:
    regulars = regulars_for_player(key)
    form = RegularsForm(
        sent(request), initial={name: getattr(regulars, name) for name in RegularsForm.base_fields}
    )
    rules_form = RulesForm(sent(request), prefix="rules", preset=regulars.preset, options=regulars.rules)
    if form.is_valid() & rules_form.is_valid():
        rules = {name: rules_form.cleaned_data[name] for name in ("preset", "options")}
        with refusal_on(form):
            change_regulars(regulars=regulars, **form.cleaned_data, **rules, by=actor(request, at_table=True))
            messages.success(request, _("Saved. It holds from the next game on."))
            return redirect(regulars)
    context = {"regulars": regulars, "key": key, "form": form, "rules_form": rules_form}
    return render(request, "regulars/settings.html", context)


@form_page
def names(request: HttpRequest, key: str) -> HttpResponse:
    regulars = regulars_for_player(key)
    context = {"regulars": regulars, "key": key}
    if request.method == "POST":
        with refusal_as_message(request):
            if same := _perhaps_the_same(request, regulars):
                one, other = same
                games = one.stints.filter(sheet__deal_count__gt=0).count()
                return render(
                    request, "regulars/join.html", context | {"one": one, "other": other, "games": games}
                )
            _change_name(request, regulars)
        return redirect("regulars_names", key)
    context |= {"players": names_of(regulars), "joined": joined_names(regulars)}
    return render(request, "regulars/names.html", context)


def _perhaps_the_same(request: HttpRequest, regulars: Season) -> tuple[Player, Player] | None:
    """A name that is mended into another's was most likely a slip of that one."""
    if request.POST.get("do") != "rename":
        return None
    one = next((each for each in names_of(regulars) if each.pk == as_id(request.POST.get("player"))), None)
    other = member_named(regulars, request.POST.get("name", ""))
    return (one, other) if one and other and one != other and not games_together(one, other) else None


def _change_name(request: HttpRequest, regulars: Season) -> None:
    player_id, by = as_id(request.POST.get("player")), actor(request, at_table=True)
    match request.POST.get("do"):
        case "rename":
            rename(regulars=regulars, player_id=player_id, name=request.POST.get("name", ""), by=by)
        case "remove":
            remove_name(regulars=regulars, player_id=player_id, by=by)
        case "join":
            join_names(regulars=regulars, player_id=player_id, into_id=as_id(request.POST.get("into")), by=by)
        case "part":
            part_names(regulars=regulars, player_id=player_id, by=by)
        case _:
            raise Refused(_("Nothing was changed. Please use one of the buttons."))
    messages.success(request, _("Saved."))


@form_page
def links(request: HttpRequest, key: str) -> HttpResponse:
    regulars = regulars_for_player(key)
    if (which := request.POST.get("replace")) in ("key", "watch_key"):
        by = actor(request, at_table=True)
        regulars = replace_regulars_link(regulars=regulars, read_only=which == "watch_key", by=by)
        messages.success(request, _("The link is replaced. Pass the new one on."))
        return redirect("regulars_links", regulars.key)
    urls = [reachable_url(request, reverse("regulars", args=[one])) for one in (key, regulars.watch_key)]
    own, read_only = ({"url": url, "qr": qr_svg(url)} for url in urls)
    context = {"regulars": regulars, "key": key, "own": own, "read_only": read_only}
    return render(request, "regulars/links.html", context)


@form_page
def delete(request: HttpRequest, key: str) -> HttpResponse:
    regulars = regulars_for_player(key)
    if request.method == "POST":
        if same_key(request.POST.get("name", "")) == same_key(regulars.name):
            delete_regulars(regulars=regulars, by=actor(request, at_table=True))
            return render(request, "regulars/deleted.html", {"slug": regulars.slug})
        messages.error(request, _("That is not the table's name. Nothing was deleted."))
    context = {"regulars": regulars, "key": key, "count": newest_games(regulars).count()}
    return render(request, "regulars/delete.html", context)
