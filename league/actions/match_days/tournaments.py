"""Setting up a tournament: a season with its stages and its one match day."""

import datetime
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext as _

from league.actions.match_days.days import add_match_day, change_match_day
from league.actions.match_days.money import copy_money, set_fee
from league.actions.seasons import add_season, change_season
from league.actions.writing import Actor, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.names import same_key
from league.basics.refusals import Refused
from league.basics.texts import checked_text
from league.models import MatchDay, Season, Stage
from league.rules.cards import players_served
from league.rules.options import Options
from league.rules.stages import StagePlan

MOST_ROUNDS = 30
LONGEST_ROUND = 360
MOST_GOING_ON = 999


def add_tournament(
    *,
    name: str,
    date: datetime.date,
    stages: Sequence[StagePlan],
    starts_at: datetime.time | None = None,
    venue: str = "",
    table_count: int | None = None,
    fee_cents: int = 0,
    currency: str | None = None,
    by: Actor,
    **fields: Any,
) -> MatchDay:
    """`fields` are those of `add_season`. Only the draw seats players, unless they say otherwise."""
    with writing(by) as write:
        fields = {"open_to_scorekeepers": False, **fields}
        season = add_season(name=name, kind=Season.Kind.TOURNAMENT, starts_on=date, by=write.by, **fields)
        day = add_match_day(
            season=season, date=date, venue=venue, starts_at=starts_at, table_count=table_count, by=write.by
        )
        _store(season, stages)
        set_fee(day=day, fee_cents=fee_cents, currency=currency, by=write.by)
        day.refresh_from_db()
        return day


def copy_tournament(*, season: Season, fee_cents: int, currency: str, by: Actor, **fields: Any) -> MatchDay:
    """`fields` are those of `add_tournament`. The organisers and the prize list come along."""
    with writing(by) as write:
        day = add_tournament(by=write.by, **fields)
        day.season.organisers.add(*season.organisers.all())
        if source := season.match_days.last():
            copy_money(source=source, day=day, by=write.by)
        return set_fee(day=day, fee_cents=fee_cents, currency=currency, by=write.by)


def change_tournament(
    *,
    season: Season,
    date: datetime.date,
    stages: Sequence[StagePlan],
    starts_at: datetime.time | None,
    venue: str,
    table_count: int | None,
    by: Actor,
    **fields: Any,
) -> MatchDay:
    """`fields` are those of `change_season`. Of several days, the last is meant."""
    with writing(by) as write:
        # A form holds all of these, so an old one would undo a change to any of them.
        write.require_seen(ChangeKind.CHANGE_SEASON, ChangeKind.CHANGE_MATCH_DAY, season=season)
        when = {"date": date, "starts_at": starts_at, "venue": venue, "table_count": table_count}
        days = list(season.match_days.all())
        if len(days) < 2:
            fields["starts_on"] = date
        season = change_season(season=season, by=write.by, **fields)
        if days:
            day = change_match_day(day=days[-1], by=write.by, **when)
        else:
            day = add_match_day(season=season, by=write.by, **when)  # type: ignore[arg-type]
        change_stages(season=season, stages=stages, by=write.by)
        return day


def change_stages(*, season: Season, stages: Sequence[StagePlan], by: Actor) -> None:
    """By position. Rounds that are drawn keep their tables and their number of deals."""
    with writing(by) as write:
        require_open(season)
        season = Season.objects.get(pk=season.pk)
        before = [stage.plan for stage in season.stages.all()]
        if before != list(stages):
            write.require_seen(ChangeKind.CHANGE_SEASON, season=season, after__has_key="stages")
            _store(season, stages)
            write.log(
                ChangeKind.CHANGE_SEASON,
                season=season,
                before={"stages": list(map(asdict, before))},
                after={"stages": [asdict(stage.plan) for stage in season.stages.all()]},
            )


def _store(season: Season, stages: Sequence[StagePlan]) -> None:
    plans = checked_stages(stages, season.rules)
    for dropped in season.stages.filter(number__gt=len(plans)):
        if dropped.rounds.exists():
            raise Refused(_("%(stage)s already has rounds, so it stays.") % {"stage": dropped})
        dropped.delete()
    for number, plan in enumerate(plans, start=1):
        stage, _new = Stage.objects.update_or_create(season=season, number=number, defaults=asdict(plan))
        if stage.rounds.filter(settles="").exclude(ordinal=None).count() > plan.round_count:
            raise Refused(_("%(stage)s has more rounds than that already.") % {"stage": stage})
    season.match_days.update(
        round_count=sum(plan.round_count for plan in plans), deals_per_round=plans[0].round_length
    )


def checked_stages(stages: Sequence[StagePlan], rules: Options) -> list[StagePlan]:
    if not stages:
        raise Refused(_("A tournament needs at least one stage."))
    plans = [replace(plan, name=checked_text(plan.name, 40)) for plan in stages]
    plans[0] = replace(plans[0], carries_points=False)
    plans[-1] = replace(plans[-1], going_on=None, going_on_per_table=False)
    if len({same_key(plan.name) for plan in plans if plan.name}) < len(plans):
        raise Refused(_("Each stage needs a name of its own."))
    for plan in plans:
        if fault := _fault(plan, players_served(rules.deck)):
            raise Refused(f"{plan.name}: {fault}")
    return plans


def _fault(plan: StagePlan, served: int) -> str:
    if not 1 <= plan.round_count <= MOST_ROUNDS:
        return _("A stage has 1 to %(most)s rounds.") % {"most": MOST_ROUNDS}
    if not 1 <= plan.round_length <= LONGEST_ROUND:
        return _("A round has 1 to %(most)s games.") % {"most": LONGEST_ROUND}
    if not 2 <= plan.table_size <= served:
        return _("This deck serves tables of 2 to %(most)s players.") % {"most": served}
    if plan.going_on is None:
        return ""
    if not plan.going_on_per_table:
        fits = 2 <= plan.going_on <= MOST_GOING_ON
        return "" if fits else _("Between 2 and %(most)s players can go on.") % {"most": MOST_GOING_ON}
    if plan.round_count > 1:
        return _("The best of each table can only go on from a stage of one round.")
    if not 1 <= plan.going_on < plan.table_size:
        return _("From each table, 1 to %(most)s players can go on.") % {"most": plan.table_size - 1}
    return ""
