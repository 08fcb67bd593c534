"""A tournament's stages, and its ranking by them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from league.rules.play_offs import PlayOff, settling
from league.rules.ranking import places
from league.rules.season import Extra, Line, Score, count_day, players_begun, settled


@dataclass(frozen=True, slots=True)
class StagePlan:
    """How a stage is played. `round_length` counts token games, or deals for points."""

    name: str
    round_count: int = 3
    round_length: int = 1
    table_size: int = 4
    prefers_larger: bool = False
    seeded: bool = False
    carries_points: bool = False
    going_on: int | None = None
    going_on_per_table: bool = False


def count_stages(
    lines: Sequence[Line],
    extras: Sequence[Extra],
    tie_breaks: tuple[str, ...],
    carrying: Collection[int],
    play_offs: Sequence[PlayOff],
) -> dict[int, list[Score]]:
    """Each stage's own ranking, by its number. `carrying` are the stages that carry the points over."""
    lines, extras = _in_stages(lines, extras)
    begun = players_begun(lines, extras)
    rankings = {}
    for stage in sorted({line.stage or 1 for line in lines} | {extra.stage or 1 for extra in extras}):
        first = stage
        while first in carrying:
            first -= 1
        seated = {line.player for line in lines if line.stage == stage}
        seated |= {extra.player for extra in extras if extra.stage == stage}
        counted = range(first, stage + 1)
        rankings[stage] = count_day(
            [line for line in lines if line.player in seated and line.stage in counted],
            [extra for extra in extras if extra.player in seated and extra.stage in counted],
            tie_breaks,
            settling(play_offs, "stage", stage=stage),
            begun,
        )
        for score in rankings[stage]:
            score.stage = stage
    return rankings


def count_tournament(
    lines: Sequence[Line], rankings: Mapping[int, Sequence[Score]], play_offs: Iterable[PlayOff]
) -> list[Score]:
    """By the last stage in which a player was seated, then by the rank in it. The sums are of all games."""
    stages_of: defaultdict[int, list[Score]] = defaultdict(list)
    for stage in sorted(rankings):
        for score in rankings[stage]:
            stages_of[score.player].append(score)
    scores = {player: _overall(stages) for player, stages in stages_of.items()}
    for line in lines:
        scores[line.player].add(line)

    unranked = [score for score in scores.values() if not score.rank]
    ranked = sorted((score for score in scores.values() if score.rank), key=_reach, reverse=True)
    for score, rank in zip(ranked, places(list(map(_reach, ranked))), strict=True):
        score.rank = rank
    return settled(ranked + unranked, [one for one in play_offs if one.settles != "stage"])


def _reach(score: Score) -> tuple[int, int]:
    return score.stage or 0, -(score.rank or 0)


def _overall(stages: list[Score]) -> Score:
    last = stages[-1]
    score = Score(last.player, last.rank, last.halves, last.extra_halves, stage=last.stage, stages=stages)
    return replace(score, decided_by=last.decided_by, play_offs=last.play_offs)


def _in_stages(lines: Iterable[Line], extras: Iterable[Extra]) -> tuple[list[Line], list[Extra]]:
    """A side game or a penalty counts in a stage that its player was in, and takes nobody further."""
    reached: defaultdict[int, list[int]] = defaultdict(list)
    staged = []
    for line in lines:
        stage = line.stage or max(reached[line.player], default=1)
        reached[line.player].append(stage)
        staged.append(line._replace(stage=stage))

    def stage_of(extra: Extra) -> int:
        own = reached[extra.player] or [1]
        return max((stage for stage in own if stage <= (extra.stage or stage)), default=min(own))

    return staged, [extra._replace(stage=stage_of(extra)) for extra in extras]
