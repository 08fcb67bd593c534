"""Makes the season that an import is for, where it is missing."""

import datetime
from collections.abc import Sequence
from typing import Any

from league.actions.seasons import add_season
from league.actions.writing import Actor
from league.basics.dates import evening_date
from league.files.day_checks import season_rules
from league.files.parts import DayPart, Part
from league.models import Season
from league.rules.options import Options


def add_season_for(
    *,
    name: str,
    parts: Sequence[Part],
    kind: str,
    preset: str,
    options: Options,
    date: datetime.date | None,
    by: Actor,
) -> Season:
    """A match day's file of version 2 has its own word on the kind and the rules."""
    fields: dict[str, Any] = {"kind": kind, "preset": preset, "options": options}
    moved = next((part.day for part in parts if isinstance(part, DayPart)), None)
    if moved and moved.settings:
        fields = moved.settings.model_dump(exclude={"stages"}) | {"options": season_rules(moved.settings)}
        date = moved.date
    if fields["kind"] == Season.Kind.TOURNAMENT:
        return add_season(
            name=name, starts_on=date or evening_date(), open_to_scorekeepers=False, by=by, **fields
        )
    return add_season(name=name, by=by, **fields)
