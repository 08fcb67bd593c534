"""Who sits where in a round, a swap, and a latecomer."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.match_days.seating import seat_latecomer
from league.actions.match_days.seats import DealUnknown
from league.actions.match_days.swaps import swap_players
from league.actions.sheets.deals import Seen
from league.basics.refusals import OutOfStep, Refused
from league.forms.match_days.seating import LatecomerForm
from league.models import Player, Round
from league.queries.base.evening import evening_of
from league.queries.base.rounds import counted_rounds, seating_version
from league.queries.match_days.loose_ends import still_seated
from league.queries.match_days.seat_changes import attending
from league.queries.match_days.seating import RoundSeating, seating_of
from league.queries.players.roster import Roster, league_entries
from league.views.base.organising import as_id, form_page, refusal_as_message, refusal_on, sent
from league.views.match_days.seat_steps import SeatSteps
from league.web.access import actor, round_for_organiser


@form_page
def round_page(request: HttpRequest, round_id: int) -> HttpResponse:
    """A POST swaps two players."""
    round_ = round_for_organiser(request, round_id)
    day = round_.match_day
    if request.method == "POST":
        with refusal_as_message(request):
            return _swap(request, round_)
        return redirect("organise_round", round_.pk)
    version, seating, rounds = seating_version(round_), seating_of(round_), counted_rounds(day)
    tables = [table.sheet.table for table in seating.tables]
    changeable = not (round_.closed or day.season.closed)
    context = {
        "day": day,
        "round": round_,
        "rounds": rounds,
        "seating": seating,
        "version": version,
        "swapped": attending(day, map(as_id, request.GET.getlist("swapped")[:2])),
        "still_seated": [stint for stint in still_seated(day) if stint.sheet.table in tables],
        "changeable": changeable,
        "may_swap": changeable and any(table.before_play for table in seating.tables),
        "may_redraw": changeable and evening_of(day).may_redraw(round_),
    }
    return render(request, "organiser/match_days/round.html", context)


@form_page
def latecomer(request: HttpRequest, round_id: int) -> HttpResponse:
    round_ = round_for_organiser(request, round_id)
    seating = seating_of(round_)
    roster, tables = roster_for(seating), [table for table in seating.tables if table.takes_latecomers]
    named = next((one for one in roster.players if one.pk == as_id(request.GET.get("player"))), None)
    initial = {"who": named, "table": request.GET.get("table")}
    form = LatecomerForm(sent(request), roster=roster, tables=tables, initial=initial)
    if form.is_valid() and tables and request.POST.get("step") != "edit":
        with refusal_on(form):
            if answer := _seat(request, seating, form):
                return answer
    form.forget_preview()
    context = {
        "day": round_.match_day,
        "round": round_,
        "form": form,
        "tables": tables,
        "all_full": all(table.is_full for table in tables),
        "players": roster.players,
    }
    return render(request, "organiser/match_days/latecomer.html", context)


def _swap(request: HttpRequest, round_: Round) -> HttpResponse:
    players = attending(round_.match_day, map(as_id, request.POST.getlist("player")[:3]))
    if len(players) != 2:
        raise Refused(_("Please tick exactly two players."))
    (one, other), seen = players, as_id(request.POST.get("version"))
    page = reverse("organise_round", args=[round_.pk])
    steps = SeatSteps(request, round_, page, f"{page}?swapped={one.pk}&swapped={other.pk}")
    return steps.run(
        lambda said: swap_players(
            round_=round_, one=one, other=other, not_begun=said, seen=seen, by=actor(request)
        )
    )


def _seat(request: HttpRequest, seating: RoundSeating, form: LatecomerForm) -> HttpResponse | None:
    """None once the form has been given a question."""
    chosen, who = form.cleaned_data, form.cleaned_data["who"]
    table = next((table for table in seating.tables if table.number == chosen["table"]), None)
    table = table or seating.best_table(who if isinstance(who, Player) else None)
    if table is None or chosen["sheet"] not in (None, table.sheet.pk):
        raise OutOfStep(_("The seating has changed in the meantime. Please look at it again."))
    sheet = table.sheet
    seat = partial(
        seat_latecomer,
        sheet=sheet,
        player=who,
        from_deal=chosen["from_deal"],
        beyond_limit=chosen["beyond_limit"],
        seen=Seen(epoch=chosen["epoch"]),
        by=actor(request),
    )
    steps = SeatSteps(request, seating.round, reverse("organise_round", args=[seating.round.pk]))
    try:
        return steps.run(lambda _said: seat(), form, table=table.number, sheet=sheet.pk, epoch=sheet.epoch)
    except DealUnknown as question:
        form.ask_for_deal(table, str(question))
        return None


def roster_for(seating: RoundSeating) -> Roster:
    """Those who are here without a seat come first. A filler may be no player of the league."""
    return Roster([*(sitter.player for sitter in seating.unseated), *league_entries()])
