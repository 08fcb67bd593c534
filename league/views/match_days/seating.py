"""Who sits where in a round, and the changes to that."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.actions.match_days.seating import leave_table, reinstate, seat_latecomer, substitute
from league.actions.match_days.swaps import swap_players
from league.basics.refusals import Refused
from league.forms.match_days.seating import LatecomerForm, LeavingForm, SubstituteForm
from league.models import Player, Sheet
from league.queries.base.evening import evening_of
from league.queries.base.rounds import counted_rounds, seating_version
from league.queries.match_days.seating import RoundSeating, seating_of
from league.queries.players.roster import Roster, league_entries
from league.views.base.organising import as_id, form_page, player_of, refusal_as_message, refusal_on, sent
from league.web.access import actor, round_for_organiser, sheet_for_corrector


@form_page
def round_page(request: HttpRequest, round_id: int) -> HttpResponse:
    """A POST swaps two players."""
    round_ = round_for_organiser(request, round_id)
    day = round_.match_day
    if request.method == "POST":
        with refusal_as_message(request):
            ticked = map(as_id, request.POST.getlist("player")[:3])
            players = Player.objects.filter(pk__in=ticked, attendances__match_day=day)
            if len(players) != 2:
                raise Refused(_("Please tick exactly two players."))
            one, other = players
            seen = as_id(request.POST.get("version"))
            swap_players(round_=round_, one=one, other=other, seen=seen, by=actor(request))
            messages.success(
                request, _("%(one)s and %(other)s have changed places.") % {"one": one, "other": other}
            )
        return redirect("organise_round", round_.pk)
    version, seating, rounds = seating_version(round_), seating_of(round_), counted_rounds(day)
    changeable = not (round_.closed or day.season.closed)
    context = {
        "day": day,
        "round": round_,
        "rounds": rounds,
        "seating": seating,
        "version": version,
        "changeable": changeable,
        "may_swap": changeable and any(table.before_play for table in seating.tables),
        "may_redraw": changeable and evening_of(day).may_redraw(round_),
    }
    return render(request, "organiser/match_days/round.html", context)


@form_page
def latecomer(request: HttpRequest, round_id: int) -> HttpResponse:
    round_ = round_for_organiser(request, round_id)
    seating = seating_of(round_)
    roster, tables = _roster(seating), [table for table in seating.tables if table.takes_latecomers]
    named = next((one for one in roster.players if one.pk == as_id(request.GET.get("player"))), None)
    initial = {"who": named, "table": request.GET.get("table")}
    form = LatecomerForm(sent(request), roster=roster, tables=tables, initial=initial)
    if form.is_valid() and tables:
        chosen = form.cleaned_data
        who = chosen["who"]
        table = next((table for table in tables if table.number == chosen["table"]), None)
        table = table or seating.best_table(who if isinstance(who, Player) else None) or tables[0]
        with refusal_on(form):
            seat_latecomer(
                sheet=table.sheet,
                player=who,
                from_deal=chosen["from_deal"],
                beyond_limit=chosen["beyond_limit"],
                by=actor(request),
            )
            done = _("%(name)s sits at table %(number)s.")
            if table.sheet.rules.has_tokens and (table.sheet.deal_count or table.sheet.finished):
                done = _("%(name)s joins the next game at table %(number)s.")
            messages.success(request, done % {"name": who, "number": table.number})
            return redirect("organise_round", round_.pk)
    context = {
        "day": round_.match_day,
        "round": round_,
        "form": form,
        "tables": tables,
        "players": roster.players,
    }
    return render(request, "organiser/match_days/latecomer.html", context)


@form_page
def sheet_seating(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    sheet = sheet_for_corrector(request, sheet_id)
    if sheet.table is None:
        raise Http404
    stints = list(sheet.stints.select_related("player"))
    staying = [stint.player for stint in stints if stint.last_deal is None]
    roster, wanted = _roster(seating_of(sheet.table.round)), request.POST.get("do")
    forms = {
        "substitute": SubstituteForm(
            request.POST if wanted == "substitute" else None,
            prefix="substitute",
            staying=staying,
            roster=roster,
        ),
        "leave": LeavingForm(request.POST if wanted == "leave" else None, prefix="leave", staying=staying),
    }
    if wanted == "reinstate":
        with refusal_as_message(request):
            if player := player_of(request.POST.get("player"), stints__sheet=sheet):
                reinstate(sheet=sheet, player=player, by=actor(request))
                messages.success(request, _("%(name)s has the seat again.") % {"name": player})
        return redirect("sheet_seating", sheet.public_id)
    if (form := forms.get(wanted or "")) and form.is_valid():
        with refusal_on(form):
            messages.success(request, _change_seat(request, sheet, form))
            return redirect("sheet_seating", sheet.public_id)
    context = {"day": sheet.match_day, "sheet": sheet, "stints": stints, "players": roster.players, **forms}
    return render(request, "organiser/match_days/sheet_seating.html", context)


def _change_seat(request: HttpRequest, sheet: Sheet, form: LeavingForm) -> str:
    chosen = form.cleaned_data
    leaving, when = chosen["leaving"], {name: chosen[name] for name in ("from_deal", "goes_home")}
    if "who" not in chosen:
        leave_table(sheet=sheet, player=leaving, by=actor(request), **when)
        return _("%(name)s leaves the table.") % {"name": leaving}
    substitute(sheet=sheet, leaving=leaving, player=chosen["who"], by=actor(request), **when)
    return _("%(name)s takes over from %(leaving)s.") % {"name": chosen["who"], "leaving": leaving}


def _roster(seating: RoundSeating) -> Roster:
    """Those who are here without a seat come first. A filler may be no player of the league."""
    return Roster([*(sitter.player for sitter in seating.unseated), *league_entries()])
