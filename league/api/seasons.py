from django.http import HttpRequest, JsonResponse
from ninja import Router

from league.access import season_for_reader
from league.queries.standings import season_standings
from league.rules.halves import as_number

router = Router(tags=["seasons"])


@router.get("/seasons/{slug:slug}/standings")
def get_standings(request: HttpRequest, slug: str) -> JsonResponse:
    rows = [
        {
            "rank": row.score.rank,
            "name": row.name,
            "games": row.score.games,
            "points": as_number(row.score.halves),
        }
        for row in season_standings(season_for_reader(request, slug), public=True)
    ]
    return JsonResponse({"rows": rows})
