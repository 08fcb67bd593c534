"""A season's match days, and what is entered for one beside its sheets."""

from datetime import date

from django.db.models import QuerySet

from league.models import Adjustment, MatchDay, Season


def latest_day(season: Season) -> MatchDay | None:
    return season.match_days.last()


def day_on(season: Season, when: date) -> MatchDay | None:
    """The last, if there are several."""
    return season.match_days.filter(date=when).last()


def adjustments_of(day: MatchDay) -> QuerySet[Adjustment]:
    return day.adjustments.select_related("player")
