"""How a tournament's evening goes, in plain sentences: its stages, its tables and roughly how long."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext

from league.models import Season
from league.queries.base.rounds import stage_room
from league.rules.cards import players_served
from league.rules.halves import as_text
from league.rules.options import Options
from league.rules.stages import StagePlan

DEAL_MINUTES, MINUTES_BETWEEN_ROUNDS, HALF_HOUR = 2, 10, 30


class Outlook(NamedTuple):
    """`warnings` are what will not work with this head count."""

    sentences: list[str]
    warnings: list[str]


def plans_of(season: Season) -> list[StagePlan]:
    return [stage.plan for stage in season.stages.all()] if season.pk else []


def stage_sentences(stages: Sequence[StagePlan], rules: Options) -> Iterator[str]:
    """Whatever the head count."""
    for stage in stages:
        if stage.table_size >= players_served(rules.deck):
            tables = _("at one table, as far as the cards go round")
        else:
            tables = _("at tables of %(size)s") % {"size": stage.table_size}
        yield from _stage(stage, stages, rules, tables)


def outlook(
    stages: Sequence[StagePlan],
    rules: Options,
    *,
    heads: int,
    table_count: int | None = None,
    starts_at: datetime.time | None = None,
) -> Outlook:
    """For this many players."""
    found, minutes = Outlook([], []), -MINUTES_BETWEEN_ROUNDS
    for stage in stages:
        sizes = stage_room(stage, rules.deck, table_count).sizes(heads)
        facts = {"stage": stage.name, "count": heads}
        if not sizes:
            found.warnings.append(_("%(stage)s: these tables cannot seat %(count)s.") % facts)
            return found
        found.sentences.extend(_stage(stage, stages, rules, _tables(sizes)))
        minutes += stage.round_count * (_round_minutes(stage, rules, max(sizes)) + MINUTES_BETWEEN_ROUNDS)
        if stage.going_on_per_table and stage.going_on:
            left = sum(min(size, stage.going_on) for size in sizes)
        else:
            left = min(stage.going_on or heads, heads)
        if stage.going_on and left == heads:
            found.warnings.append(_("%(stage)s: all %(count)s would go on.") % facts)
        heads = left
    if len(stages) > 1 and stages[-2].going_on_per_table and len(sizes) > 1:
        found.warnings.append(_("%(stage)s: %(count)s do not fit at one table. Add a stage.") % facts)
    if rules.has_tokens and rules.place_points:
        found.sentences.append(place_points_sentence(rules))
    found.sentences.append(_duration(minutes, starts_at))
    return found


def place_points_sentence(rules: Options) -> str:
    points = " – ".join(map(as_text, rules.place_halves))
    return _("A game gives points by place: %(points)s.") % {"points": points}


def stage_names_by_round(stages: Sequence[StagePlan]) -> dict[int, str]:
    """For each planned round's ordinal. A single stage needs no name."""
    names = [stage.name for stage in stages for _round in range(stage.round_count)]
    return dict(enumerate(names, start=1)) if len(stages) > 1 else {}


def _stage(stage: StagePlan, stages: Sequence[StagePlan], rules: Options, tables: str) -> Iterator[str]:
    if rules.has_tokens:
        length = npgettext("a round of", "%(count)s token game", "%(count)s token games", stage.round_length)
    else:
        length = npgettext(
            "a round of", "%(count)s deal for points", "%(count)s deals for points", stage.round_length
        )
    facts = {"count": stage.round_count, "length": length % {"count": stage.round_length}}
    rounds = ngettext(
        "%(stage)s: %(count)s round of %(length)s, %(tables)s.",
        "%(stage)s: %(count)s rounds of %(length)s each, %(tables)s.",
        stage.round_count,
    )
    said = [rounds % {**facts, "stage": stage.name, "tables": tables}]
    is_first = stage == stages[0]
    if stage.seeded:
        said.append(_("Once there are results, the seating goes by the standing."))
    elif stage.round_count > 1:
        said.append(_("Each round is drawn anew."))
    if not is_first and stage.carries_points:
        said.append(_("The points so far are carried over."))
    elif not is_first and not stages[0].going_on_per_table:
        said.append(_("Everyone starts from zero again."))
    if stage.going_on and stage.going_on_per_table:
        best = ngettext(
            "The best of each table goes on.", "The best %(count)s of each table go on.", stage.going_on
        )
        said.append(best % {"count": stage.going_on})
    elif stage.going_on:
        said.append(_("The best %(count)s go on.") % {"count": stage.going_on})
    yield " ".join(said)
    if stage == stages[-1]:
        if len(stages) == 1:
            yield _("Whoever has the most points at the end wins.")
        else:
            yield _("Whoever is best in the last stage wins. Who got further ranks higher.")


def _tables(sizes: list[int]) -> str:
    if len(sizes) == 1:
        return _("%(count)s players at one table") % {"count": sizes[0]}
    parts = [
        npgettext("at", "%(count)s table of %(size)s", "%(count)s tables of %(size)s", count)
        % {"count": count, "size": size}
        for size, count in Counter(sizes).most_common()
    ]
    facts = {"count": sum(sizes), "tables": get_text_list([*parts], _("and"))}
    return _("%(count)s players at %(tables)s") % facts


def _round_minutes(stage: StagePlan, rules: Options, size: int) -> int:
    """A token game lasts until all but one have lost everything, at about a token a deal."""
    deals_a_game = (size - 1) * (rules.tokens + rules.swimming) if rules.has_tokens else 1
    return stage.round_length * deals_a_game * DEAL_MINUTES


def _duration(minutes: int, starts_at: datetime.time | None) -> str:
    half_hours = max(round(minutes / HALF_HOUR), 1)
    if half_hours == 1:
        length = _("half an hour")
    elif half_hours == 2:
        length = _("an hour")
    else:
        length = _("%(hours)s hours") % {"hours": as_text(half_hours)}
    facts = {"length": length, "deal": DEAL_MINUTES, "pause": MINUTES_BETWEEN_ROUNDS}
    if starts_at and half_hours < 48:
        start = datetime.datetime.combine(datetime.date.min, starts_at)
        end = (start + datetime.timedelta(minutes=half_hours * HALF_HOUR)).strftime("%H:%M")
        facts["length"] = _("%(length)s, until about %(time)s") % {"length": length, "time": end}
    return (
        _("That takes roughly %(length)s (at %(deal)s minutes a deal, and %(pause)s between rounds).") % facts
    )
