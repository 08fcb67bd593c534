"""A season's results as all public pages share them: counted once after each of its writes."""

from django.http import HttpRequest

from league.models import Season
from league.queries.base.site import current_revision
from league.queries.results.careers import Ending, ending_of
from league.queries.results.outlook import Contest
from league.queries.results.public_count import Kept, PublicCount, public_count
from league.web.freshness import season_copy
from league.web.shared_copies import shared_copy


def shared_contest(request: HttpRequest, season: Season) -> Contest:
    return season_copy(request, season, _contest)


def shared_count(request: HttpRequest, season: Season) -> PublicCount:
    return shared_contest(request, season).count


def shared_ending(request: HttpRequest, season: Season) -> Ending:
    """Small enough to keep for every past season."""
    return season_copy(request, season, ending_of)


def _contest(season: Season) -> Contest:
    kept = shared_copy((Kept, season.pk, current_revision().history), make=Kept, is_current=lambda kept: True)
    return Contest(public_count(season, kept))
