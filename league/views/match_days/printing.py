"""What is printed on A4, most of it at home before the evening."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.actions.match_days.table_cards import issue_cards, replace_card
from league.forms.match_days.printing import CardCountForm, CardNumberForm, CardPrintForm, PrizeForm
from league.models import Stint, Table
from league.queries.base.evening import Evening, RoundProgress, evening_of
from league.queries.base.rounds import counted_rounds
from league.queries.match_days.hall_seats import seat_list
from league.queries.match_days.table_cards import cards_of, likely_tables
from league.queries.results.prizes import prize_list
from league.rules.options import Options
from league.views.base.organising import form_page, refusal_on
from league.views.base.paging import even_pages_of, pages_of
from league.web.access import actor, day_for_organiser
from league.web.hosts import phones_can_reach, reachable_url
from league.web.qr import qr_svg

CARDS_A_PAGE = 4
DEALS_A_PAGE = 30
SEATS_A_PAGE = 50
USUAL_CERTIFICATES = 3


class Paper(NamedTuple):
    rules: Options
    table: Table | None
    stints: list[Stint]

    @property
    def seats(self) -> list[list[Stint]]:
        """A column for each seat with all who play in it, and spare ones for a latecomer."""
        count = max([self.rules.max_players, *(stint.seat + 1 for stint in self.stints)])
        playing = [stint for stint in self.stints if stint.span.covers(stint.first_deal)]
        return [[stint for stint in playing if stint.seat == seat] for seat in range(count)]

    @property
    def has_shared_seat(self) -> bool:
        return any(len(stints) > 1 for stints in self.seats)

    @property
    def pages(self) -> list[Sequence[int]]:
        deals = DEALS_A_PAGE if self.rules.has_tokens else self.rules.deals
        return pages_of(range(1, deals + 1), DEALS_A_PAGE)


@form_page
def print_menu(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    issuing = CardCountForm(
        request.POST if "count" in request.POST else None, initial={"count": likely_tables(day)}
    )
    replacing = CardNumberForm(request.POST if "number" in request.POST else None)
    if issuing.is_valid():
        with refusal_on(issuing):
            count = issuing.cleaned_data["count"]
            issue_cards(day=day, count=count, by=actor(request))
            return redirect(reverse("print_cards", args=[day.pk], query={"up_to": count}))
    if replacing.is_valid():
        with refusal_on(replacing):
            number = replacing.cleaned_data["number"]
            replace_card(day=day, number=number, by=actor(request))
            messages.success(
                request, _("The old card of table %(number)s no longer works.") % {"number": number}
            )
            return redirect(reverse("print_cards", args=[day.pk], query={"only": number}))
    context = {
        "day": day,
        "issuing": issuing,
        "replacing": replacing,
        "card_count": len(cards_of(day)),
        "rounds": counted_rounds(day),
        "certificates": PrizeForm(day=day, initial={"prizes": USUAL_CERTIFICATES}),
    }
    return render(request, "organiser/match_days/print_menu.html", context)


@require_safe
@never_cache
def print_cards(request: HttpRequest, day_id: int) -> HttpResponse:
    """Without an address that phones can reach there are no cards: they would be printed in vain."""
    day = day_for_organiser(request, day_id)
    form = CardPrintForm(request.GET)
    origin, cards = "", []
    if form.is_valid():
        origin = form.cleaned_data["address"] or (
            reachable_url(request, "") if phones_can_reach(request) else ""
        )
        cards = cards_of(day, only=form.cleaned_data["only"], up_to=form.cleaned_data["up_to"])
    printed = [(card, qr_svg(origin + reverse("table_card", args=[card.key]))) for card in cards if origin]
    context = {
        "day": day,
        "form": form,
        "origin": origin,
        "may_move": origin.startswith("http://") and not settings.PUBLIC_URL,
        "pages": pages_of(printed, CARDS_A_PAGE),
    }
    return render(request, "print/cards.html", context)


@require_safe
def print_seating(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    evening = evening_of(day)
    chosen = _chosen_round(request, evening) or evening.seats_to_show
    seats = seat_list(chosen) if chosen else []
    pages = [pages_of(page, ceil(len(page) / 2)) for page in even_pages_of(seats, SEATS_A_PAGE)]
    return render(
        request, "print/seating.html", {"day": day, "round": chosen and chosen.round, "pages": pages}
    )


@require_safe
def print_paper(request: HttpRequest, day_id: int) -> HttpResponse:
    """One blank sheet, or one for each table of a round with its names filled in."""
    day = day_for_organiser(request, day_id)
    chosen = _chosen_round(request, evening_of(day))
    papers = [
        Paper(table.sheet.rules, table.sheet.table, table.stints)
        for table in (chosen.tables if chosen else [])
        if not table.sheet.voided
    ]
    papers = papers or [Paper(replace(day.season.rules, deals=day.deals_per_round), None, [])]
    return render(request, "print/paper.html", {"day": day, "papers": papers})


@require_safe
def print_results(request: HttpRequest, day_id: int) -> HttpResponse:
    return render(request, "print/results.html", prize_context(request, day_id))


@require_safe
def print_certificates(request: HttpRequest, day_id: int) -> HttpResponse:
    """A certificate is handed to its winner, so it has the full name."""
    return render(request, "print/certificates.html", prize_context(request, day_id, full_names=True))


def prize_context(request: HttpRequest, day_id: int, *, full_names: bool = False) -> dict[str, Any]:
    day = day_for_organiser(request, day_id)
    form = PrizeForm(request.GET, day=day)
    form.full_clean()
    evening = evening_of(day)
    winners = prize_list(day, whole_season=form.whole_season, full_names=full_names)
    return {
        "day": day,
        "whole_season": form.whole_season,
        "winners": winners,
        "prizes": winners.prizes(form.cleaned_data.get("prizes")),
        "unfinished": evening.tables_without_results,
        "provisional": evening.is_provisional,
    }


def _chosen_round(request: HttpRequest, evening: Evening) -> RoundProgress | None:
    return next((one for one in evening.counted if str(one.round.ordinal) == request.GET.get("round")), None)
