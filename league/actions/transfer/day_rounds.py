"""The rounds of a match day from another site, with their stages, who went on, and the lots."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.actions.sheets.placing import insert_round
from league.basics.refusals import Refused
from league.files.day_format import MovedDay, MovedRound, MovedStage
from league.models import LotPlace, MatchDay, Player, Round, Stage, StageRuling


def take_over_stages(day: MatchDay, stages: Sequence[MovedStage], players: Sequence[Player]) -> None:
    """The plan may have changed during the evening, so the file's holds."""
    names = {one.number: one.name for one in stages}
    of_other_days = Round.objects.filter(stage__season=day.season).exclude(match_day=day)
    for stage in day.season.stages.filter(rounds__in=of_other_days):
        if names.get(stage.number, stage.name) != stage.name:
            other = _(
                "Here, stage %(number)s is “%(here)s”; in the file it is “%(there)s”. Rename one of them."
            )
            raise Refused(other % {"number": stage.number, "here": stage, "there": names[stage.number]})
    day.season.stages.filter(rounds=None).exclude(number__in=names).delete()
    for one in stages:
        plan = one.model_dump(exclude={"rulings"})
        stage, _new = Stage.objects.update_or_create(season=day.season, number=one.number, defaults=plan)
        stage.rulings.filter(player__in=players).delete()
        StageRuling.objects.bulk_create(
            StageRuling(stage=stage, player=players[ruling.player], goes_on=ruling.goes_on)
            for ruling in one.rulings
        )


def take_over_rounds(day: MatchDay, moved: MovedDay, players: Sequence[Player]) -> dict[int, Round]:
    """By their numbers in the file. A lot that was taken back there must not go on deciding here."""
    if moved.version > 1:
        day.rounds.exclude(settles="").filter(tables=None).delete()
    stages = {stage.number: stage for stage in day.season.stages.all()}
    rounds = {}
    for one in sorted(moved.rounds, key=lambda one: one.number):
        if one.lot_places or any(table.sheets for table in one.tables):
            rounds[one.number] = _round_for(day, one, stages.get(one.stage or 0))
            LotPlace.objects.bulk_create(
                LotPlace(round=rounds[one.number], player=players[drawn.player], place=drawn.place)
                for drawn in one.lot_places
            )
    return rounds


def _round_for(day: MatchDay, moved: MovedRound, stage: Stage | None) -> Round:
    """Since an earlier file, a play-off or side game may have come in before a round that was only drawn."""
    facts = moved.model_dump(include={"seating", "seed", "closed", "settles"}) | {"stage": stage}
    there = day.rounds.filter(number=moved.number).first()
    if there is None:
        return Round.objects.create(match_day=day, number=moved.number, **facts)
    is_same = (there.settles, there.is_drawn) == (moved.settles, moved.seating != "free")
    return there if is_same and not moved.lot_places else insert_round(day, moved.number, **facts)
