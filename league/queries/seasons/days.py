"""Which match days a season has, whatever was played on them."""

from datetime import date

from django.db.models import Count, Max, QuerySet

from league.models import MatchDay, Season, Sheet
from league.queries.base.visibility import public_seasons


def day_number(day: MatchDay) -> int:
    """Counts the season's match days from 1."""
    return [*day.season.match_days.all()].index(day) + 1


def coming_days(seasons: QuerySet[Season], today: date) -> QuerySet[MatchDay]:
    """Today's too. A closed season has none."""
    days = MatchDay.objects.filter(season__in=seasons, season__closed=False, date__gte=today)
    return days.select_related("season")


def days_up_to(season: Season, last: date) -> list[MatchDay]:
    """Latest first."""
    return list(season.match_days.filter(date__lte=last).reverse())


def days_with_rounds(season: Season) -> QuerySet[MatchDay]:
    return season.match_days.filter(rounds__isnull=False).distinct()


def has_sheets(season: Season) -> bool:
    return Sheet.objects.filter(table__round__match_day__season=season).exists()


def seasons_playing_on(evening: date) -> set[int]:
    return set(MatchDay.objects.filter(date=evening, season__closed=False).values_list("season", flat=True))


def last_days_of_public_seasons() -> dict[Season, date | None]:
    """Newest season first, each with the date of its last match day."""
    seasons = public_seasons().order_by("-starts_on", "-name").annotate(last_day=Max("match_days__date"))
    return {season: season.last_day for season in seasons}


def with_day_counts(seasons: QuerySet[Season]) -> QuerySet[Season]:
    """Running seasons first, each with its `day_count`."""
    return seasons.annotate(day_count=Count("match_days")).order_by("closed", "-starts_on", "-pk")
