from django.db.models import Max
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
    seasons = list(
        Season.objects.filter(published=True)
        .annotate(last_day=Max("match_days__date"))
        .order_by("-starts_on", "-name")
    )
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
    # With more than three on its steps, the podium would have to leave someone out.
    podium = [row for row in rows if row.score.rank <= 3]
    if len(podium) > 3 or not all(row.score.games for row in podium):
        podium = []
    table = StandingsTable(rows[len(podium) : LEADERS], current)
    table.orderable = False
    others = [season for season in seasons if season != current]
    past = [season for season in others if season.closed or (season.last_day or today) < current.starts_on]
    upcoming = next_day(today)
    if upcoming and upcoming.season not in calendars:
        calendars[upcoming.season] = progress_of(upcoming.season)
    days = [one for days in calendars.values() for one in days]
    context = {
        "season": current,
        "today": today,
        "playing": [one for one in days if one.day.date == today and one.sheets],
        "next": next((one for one in days if one.day == upcoming), None),
        "latest": next(
            (one for one in calendars[current][::-1] if one.sheets and one.day.date != today), None
        ),
        "podium": podium,
        "table": table,
        "player_count": len(rows),
        "running": [season for season in others if season not in past],
        "past": past,
    }
    return render(request, "public/home.html", context)
