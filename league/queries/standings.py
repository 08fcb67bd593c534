"""The rankings of a season and of a match day, from the stored sums."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.models import Adjustment, MatchDay, Membership, Season, Stint
from league.models.players import full_name
from league.names import sort_key
from league.rules.season import Extra, Line, Score, count_day, count_season
from league.rules.sheet import Game

_DAY = "sheet__table__round__match_day"


@dataclass(slots=True)
class Standing:
    name: str
    club: str
    club_id: int | None
    score: Score


def visible_days(season: Season, *, public: bool) -> list[MatchDay]:
    """The match days whose results this reader may see, in order of play."""
    return [day for day in season.match_days.all() if not (public and day.results_held)]


def season_standings(
    season: Season, *, public: bool, days: Sequence[MatchDay] | None = None
) -> list[Standing]:
    """`days` narrows the count to some of the visible match days."""
    day_ids = [day.pk for day in (visible_days(season, public=public) if days is None else days)]
    extras = [extra for extra in extras_of(season) if extra.day is None or extra.day in day_ids]
    return named(count_season(lines_of(day_ids), extras, season.scheme, games_of), season, public=public)


def day_standings(day: MatchDay, *, public: bool) -> list[Standing]:
    if public and day.results_held:
        return []
    extras = [extra for extra in extras_of(day.season) if extra.day == day.pk]
    scores = count_day(lines_of([day.pk]), extras, day.season.scheme.tie_breaks)
    return named(scores, day.season, public=public)


def lines_of(day_ids: Sequence[int]) -> list[Line]:
    """In order of play. A player sits at one table a round, so the tables' order does not matter."""
    stints = Stint.objects.filter(**{f"{_DAY}__in": day_ids}, ranked=True, sheet__voided=False).order_by(
        f"{_DAY}__date", f"{_DAY}__position", "sheet__table__round__number", "sheet__position"
    )
    sums = ("games", "halves", "bonus_halves", "knocks", "hosn", "feuer")
    return list(map(Line._make, stints.values_list("pk", "player", _DAY, "sheet__totals_only", *sums)))


def extras_of(season: Season) -> list[Extra]:
    standing = Adjustment.objects.filter(season=season, withdrawn=False)
    return list(map(Extra._make, standing.values_list("player", "match_day", "halves")))


def games_of(stint_ids: list[int]) -> dict[int, Sequence[Game]]:
    lists = Stint.objects.filter(pk__in=stint_ids).order_by().values_list("pk", "game_list")
    return {stint: list(map(Game._make, games)) for stint, games in lists}


def named(scores: Sequence[Score], season: Season, *, public: bool) -> list[Standing]:
    """Adds names and the season's clubs. Those who share a rank stand in the order of their names."""
    members = Membership.objects.filter(season=season).values_list(
        "player", "player__name", "player__addition", "player__short_name", "club__name", "club"
    )
    known = {
        player: (short_name if public and short_name else full_name(name, addition), club or "", club_id)
        for player, name, addition, short_name, club, club_id in members
    }
    standings = [Standing(*known[score.player], score) for score in scores]
    return sorted(standings, key=lambda standing: (standing.score.rank, sort_key(standing.name)))
