from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.actions.placing import evening_date
from league.models import MatchDay, Season
from league.queries.calendar import next_day, progress_of
from league.queries.standings import season_standings
from league.tables import StandingsTable
from league.views.caching import cached_page

LEADERS = 10


@cached_page
def home(request: HttpRequest) -> HttpResponse:
    today = evening_date()
    seasons = list(Season.objects.filter(published=True))
    tonight = MatchDay.objects.filter(date=today, season__published=True, season__closed=False)
    playing_ids = set(tonight.values_list("season", flat=True))
    # What is played tonight comes first, then what has begun and is not closed; of those, the newest.
    current = min(
        seasons,
        key=lambda season: (season.pk not in playing_ids, season.starts_on > today, season.closed),
        default=None,
    )
    if current is None:
        return render(request, "public/home.html")
    calendars = {
        season: progress_of(season) for season in seasons if season == current or season.pk in playing_ids
    }
    rows = season_standings(current, public=True, movement=True)
    table = StandingsTable(rows[:LEADERS], current)
    table.orderable = False
    others = [season for season in seasons if season != current]
    context = {
        "season": current,
        "playing": [
            one for days in calendars.values() for one in days if one.day.date == today and one.sheets
        ],
        "next": None if current.closed else next_day(calendars[current], today),
        "today": today,
        "latest": next(
            (one for one in calendars[current][::-1] if one.sheets and one.day.date != today), None
        ),
        "podium": [row for row in rows[:3] if row.score.games],
        "table": table,
        "player_count": len(rows),
        "running": [season for season in others if not season.closed],
        "past": [season for season in others if season.closed],
    }
    return render(request, "public/home.html", context)
