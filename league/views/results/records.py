from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from league.queries.results.course import field_average
from league.queries.results.records import season_records
from league.rules.halves import as_text
from league.templatetags.figures import average
from league.views.results.season_charts import checkpoint_labels, race_chart
from league.web.access import season_for_reader
from league.web.caching import season_page
from league.web.counts import shared_count
from league.wording.hosn import with_hosn_name

LEADERS = 5
# Each record's title, and how its figure is written.
RECORDS: dict[str, tuple[object, Callable[[Any], str]]] = {
    "sheet": (_("Best sheet"), as_text),
    "day": (_("Best match day"), as_text),
    "average": (_("Best average"), average),
    "wins": (_("Most wins at a table"), str),
    "hosn": (_("Most Hosn"), str),
    "hosn_on_sheet": (_("Most Hosn on one sheet"), str),
    "feuer": (_("Most Feuer"), str),
    "knocks": (_("Most knocks"), str),
}


@season_page
def records(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_for_reader(request, slug)
    count = shared_count(request, season)
    _every, days, held_days = count.days
    scores, standings, checkpoints = count.scores, count.standings, count.checkpoints
    leaders = [row for row in standings if row.score.games][:LEADERS]
    context = {
        "season": season,
        "held_days": held_days,
        "leaders": leaders,
        "chart": race_chart(checkpoints, leaders),
        "checkpoints": [
            (
                label,
                [
                    (checkpoint.scores.get(row.score.player), checkpoint.gap_of(row.score.player))
                    for row in leaders
                ],
            )
            for label, checkpoint in zip(checkpoint_labels(checkpoints), checkpoints, strict=True)
        ],
        "records": [
            (with_hosn_name(RECORDS[name][0], season.rules), RECORDS[name][1](best.figure), best)
            for name, best in season_records(standings, count.ledger, days).items()
            # Every winner of a token game has the best sheet, and a tournament's winner has its best day.
            if not (name == "sheet" and season.rules.has_tokens)
            and not (name == "day" and season.is_tournament)
        ],
        "player_count": len(standings),
        "field_average": field_average(scores),
        "hosn": sum(score.hosn for score in scores),
        "feuer": sum(score.feuer for score in scores),
        "has_totals_only": any(score.has_totals_only for score in scores),
    }
    return render(request, "public/records.html", context)
