"""Which match days a season has, whatever was played on them."""

from datetime import date, timedelta

from django.db.models import Count, Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from league.basics.dates import evening_date
from league.models import MatchDay, Season, Sheet
from league.queries.base.visibility import public_seasons

# Not every organiser closes a season that is over.
PAST_AFTER = timedelta(days=180)
_SILENT_AFTER = timedelta(minutes=5)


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
    days = MatchDay.objects.filter(date=evening, season__closed=False).exclude(pk__in=imported_days(evening))
    return set(days.values_list("season", flat=True))


def imported_days(evening: date) -> QuerySet[MatchDay]:
    """Those of that date that have nothing but imported results, which are never play under way."""
    sheets = Sheet.objects.filter(table__round__match_day=OuterRef("pk"))
    played_here = Exists(sheets.filter(imported_files=None))
    return MatchDay.objects.filter(Exists(sheets), ~played_here, date=evening)


def is_old(season: Season) -> bool:
    """Whether it is long over, or another of its kind has begun since its last match day."""
    today = evening_date()
    last = season.match_days.aggregate(last=Max("date"))["last"] or season.starts_on
    later = Season.objects.filter(kind=season.kind, starts_on__gt=last, starts_on__lte=today).exclude(
        pk=season.pk
    )
    return last < today - PAST_AFTER or later.exists()


def last_days_of_public_seasons() -> dict[Season, date | None]:
    """Newest season first, each with the date of its last match day."""
    seasons = public_seasons().order_by("-starts_on", "-name").annotate(last_day=Max("match_days__date"))
    return {season: season.last_day for season in seasons}


def with_day_counts(seasons: QuerySet[Season]) -> QuerySet[Season]:
    """Running seasons first, each with its `day_count`."""
    return seasons.annotate(day_count=Count("match_days")).order_by("closed", "-starts_on", "-pk")


def tables_are_playing() -> bool:
    """In an open round of any season, a phone has been heard from in the last minutes."""
    heard = Sheet.objects.filter(heard_at__gt=timezone.now() - _SILENT_AFTER, finished=False, voided=False)
    return heard.filter(
        table__round__closed=False, table__round__match_day__season__in=Season.objects.all()
    ).exists()
