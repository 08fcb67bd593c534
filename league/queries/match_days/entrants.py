"""Among whom a later stage's round is drawn."""

from django.utils.translation import gettext as _

from league.models import MatchDay, Placement, Stage
from league.queries.base.evening import evening_of
from league.queries.results.stages import passage_to, players_in


def _seated_before(day: MatchDay, stage: Stage, ordinal: int) -> set[int]:
    placed = Placement.objects.filter(round__stage=stage, round__settles="")
    placed = placed.exclude(round__match_day=day, round__ordinal=ordinal)
    return set(placed.values_list("player", flat=True))


def entrants(day: MatchDay, stage: Stage | None, ordinal: int) -> set[int] | None:
    """None for all who are present. A stage that has begun keeps its players, whatever is corrected."""
    passage = passage_to(stage)
    if passage is None:
        return None
    return _seated_before(day, passage.after, ordinal) or players_in(passage.through)


def why_not_yet(day: MatchDay, stage: Stage | None, ordinal: int) -> str:
    """Empty if it is known who plays this round."""
    passage = passage_to(stage)
    if passage is None or _seated_before(day, passage.after, ordinal):
        return ""
    if not evening_of(day).stage_is_over(passage.stage):
        waiting = _("Results of “%(stage)s” are still missing. Enter them, or close their round.")
        return waiting % {"stage": passage.stage}
    if tied := passage.tied:
        undecided = _("It is not decided yet who goes on. Settle this tie first: %(names)s.")
        return undecided % {"names": ", ".join(row.name for row in tied)}
    return ""
