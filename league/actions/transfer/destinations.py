"""Where imported results go: into a stage of a tournament, or into a play-off."""

from dataclasses import asdict, dataclass, replace

from django.db.models import Sum
from django.utils.translation import gettext as _

from league.actions.writing import Write
from league.basics.change_kinds import ChangeKind
from league.basics.names import same_key
from league.basics.texts import checked_text
from league.models import Season, Stage
from league.rules.cards import players_served
from league.rules.options import Options

LONGEST_STAGE_NAME = 40


@dataclass(frozen=True)
class Destination:
    """Without a `stage`'s name, a tournament's results join its last stage."""

    stage: str = ""
    play_off: bool = False

    def rules_for_reading(self, rules: Options, *, tournament: bool) -> Options:
        """A stage or a tie sets the size of a table, so the rule set's limits do not hold there."""
        if not (tournament or self.play_off):
            return rules
        return replace(rules, min_players=2, max_players=players_served(rules.deck))

    def known_stage(self, season: Season) -> Stage | None:
        stages = reversed(season.stages.all())
        return next(
            (one for one in stages if not self.stage or same_key(one.name) == same_key(self.stage)), None
        )

    @property
    def new_name(self) -> str:
        return checked_text(self.stage, LONGEST_STAGE_NAME) or _("Qualifying")

    def sentence(self, season: Season) -> str:
        if self.play_off:
            return _("This is a play-off. It orders tied players, and adds no points.")
        if not season.is_tournament:
            return ""
        if stage := self.known_stage(season):
            return _("Stage: %(stage)s.") % {"stage": stage}
        return _("New stage: %(stage)s. The last stage decides the ranking.") % {"stage": self.new_name}


def stage_for(write: Write, season: Season, destination: Destination, table_size: int) -> Stage | None:
    if destination.play_off or not season.is_tournament:
        return None
    if stage := destination.known_stage(season):
        return stage
    before = [asdict(one.plan) for one in season.stages.all()]
    stage = season.stages.create(
        number=len(before) + 1,
        name=destination.new_name,
        round_count=1,
        table_size=min(max(table_size, 2), players_served(season.rules.deck)),
        round_length=1 if season.rules.has_tokens else season.rules.deals,
    )
    after = {"stages": [*before, asdict(stage.plan)]}
    write.log(ChangeKind.CHANGE_SEASON, season=season, before={"stages": before}, after=after)
    return stage


def count_rounds(stage: Stage) -> None:
    """Files may bring more rounds than were planned."""
    played = stage.rounds.filter(settles="").exclude(ordinal=None).count()
    Stage.objects.filter(pk=stage.pk, round_count__lt=played).update(round_count=played)
    planned = stage.season.stages.aggregate(rounds=Sum("round_count"))["rounds"]
    stage.season.match_days.update(round_count=planned)
