"""What a change of a season's scoring would do, before it is saved."""

from dataclasses import dataclass
from typing import NamedTuple

from league.models import Season
from league.queries.results.groups import club_standings
from league.queries.results.standings import season_standings
from league.queries.seasons.rule_sentences import season_sections


class Shift(NamedTuple):
    """A player's or a club's rank and half points, as they are and as they would be."""

    name: str
    rank_before: int | None
    rank: int | None
    halves_before: int
    halves: int

    @property
    def matters(self) -> bool:
        return (self.rank_before, self.halves_before) != (self.rank, self.halves)


@dataclass(frozen=True)
class Effect:
    dropped: list[str]
    added: list[str]
    players: list[Shift]
    clubs: list[Shift]
    new_house_rules: bool


def scores_differently(season: Season, changed: Season) -> bool:
    return any(getattr(season, name) != getattr(changed, name) for name in ("scheme", "rules", "club_best"))


def effect_of(season: Season, changed: Season) -> Effect:
    """`changed` is an unsaved copy of the season, with its id."""
    was, now = (
        [s.text for section in season_sections(one) for s in section.sentences] for one in (season, changed)
    )
    before, after = (season_standings(one, public=False) for one in (season, changed))
    scores = {row.score.player: row.score for row in before}
    clubs = {club.club_id: club for club in club_standings(season, before)}
    player_shifts = [
        Shift(row.name, old.rank, row.score.rank, old.halves, row.score.halves)
        for row in after
        if (old := scores.get(row.score.player))
    ]
    club_shifts = [
        Shift(club.name, old_club.rank, club.rank, old_club.halves, club.halves)
        for club in club_standings(changed, after)
        if (old_club := clubs.get(club.club_id))
    ]
    return Effect(
        dropped=[text for text in was if text not in now],
        added=[text for text in now if text not in was],
        players=[shift for shift in player_shifts if shift.matters],
        clubs=[shift for shift in club_shifts if shift.matters],
        new_house_rules=season.rules != changed.rules,
    )
