"""The slips on A4: a round's with their names, or blank ones to print at home."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from league.models import MatchDay, Table
from league.queries.base.evening import round_progress
from league.queries.base.rounds import drawn_round, next_stage
from league.queries.match_days.slips import USUAL_GAMES, Slip, slips_of
from league.rules.options import Options
from league.views.base.organising import as_id
from league.views.base.paging import pages_of
from league.web.access import day_for_organiser

# More columns than these need the width of the page.
COLUMNS_SIDE_BY_SIDE = 4


class PaperSlip(NamedTuple):
    table: Table | None
    names: list[str]
    headings: list[str]
    holds_places: bool


@require_safe
def print_slips(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    chosen = drawn_round(day, as_id(request.GET.get("round")))
    named = list(map(_named, slips_of(round_progress(chosen)))) if chosen else []
    slips = named or [_blank(day)]
    is_wide = any(len(slip.headings) > COLUMNS_SIDE_BY_SIDE for slip in slips)
    a_page = 2 if is_wide else 4
    pages = pages_of(named or slips * a_page, a_page)
    return render(request, "print/slips.html", {"day": day, "pages": pages, "is_wide": is_wide})


def _named(slip: Slip) -> PaperSlip:
    names = [player.full_name for player in slip.players]
    return _paper_slip(slip.table, names, slip.sheet.rules, len(slip.games) if slip.takes_places else 0)


def _blank(day: MatchDay) -> PaperSlip:
    """With a spare row, for a table that is one larger."""
    rules, stage = day.season.rules, next_stage(day)
    rows = stage.table_size + 1 if stage else rules.max_players
    games = stage.round_length if stage else USUAL_GAMES
    return _paper_slip(None, [""] * rows, rules, games if day.season.hands_optional else 0)


def _paper_slip(table: Table | None, names: list[str], rules: Options, games: int) -> PaperSlip:
    headings = [pgettext("token game", "Game %(game)s") % {"game": number + 1} for number in range(games)]
    totals = [pgettext("whole token games", "Games"), _("Points")] if rules.has_tokens else [_("Points")]
    return PaperSlip(table, names, headings or totals, holds_places=bool(games))
