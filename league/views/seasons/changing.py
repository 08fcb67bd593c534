"""What the league's form and the tournament's share when they copy or change a season."""

import re
from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest

from league.actions.seasons import require_same_kind
from league.forms.seasons.season_settings import SettingsForm
from league.models import Season
from league.queries.results.season_effect import effect_of, scores_differently
from league.queries.seasons.days import has_sheets


def effect_to_show(request: HttpRequest, form: SettingsForm, season: Season) -> dict[str, Any] | None:
    """Once there are sheets, a change of scoring is saved only after its effect was shown."""
    changed, digest = form.applied_to(season), form.digest(season)
    require_same_kind(season, changed.rules)
    running = not season.closed and has_sheets(season)
    if running and scores_differently(season, changed) and request.POST.get("shown") != digest:
        return {"effect": effect_of(season, changed), "shown": digest}
    return None


def next_name(name: str) -> str:
    """`Cup 2025/26` becomes `Cup 2026/27`, and `14. Preisschnauz` becomes `15. Preisschnauz`."""

    def raised(number: re.Match[str]) -> str:
        return str(int(number[0]) + 1).zfill(len(number[0]))[-len(number[0]) :]

    name = re.sub(r"^\d{1,3}(?=\. )", lambda count: str(int(count[0]) + 1), name)
    return re.sub(r"\b(?:19|20)\d\d(?:[/–-]\d{2,4})?\b", lambda years: re.sub(r"\d+", raised, years[0]), name)


def same_date_next_year(day: date) -> date:
    return day.replace(year=day.year + 1, day=min(day.day, 28) if day.month == 2 else day.day)


def same_weekday_next_year(day: date) -> date:
    return day + timedelta(weeks=52)
