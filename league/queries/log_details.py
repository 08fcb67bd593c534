"""Puts the `before` and `after` of a log entry into words. What has no label here is left out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.dateparse import parse_date
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Attendance, Change, MatchDay, Season, SiteSettings
from league.rules.halves import as_text
from league.wording import OPTION_LABELS, PRESET_LABELS, option_value_label

PLAYER_KEYS = ("player", "players", "sitting_out")
DAY_KEYS = ("day", "match_day")

_FIELDS = {
    field.name: field
    for model in (SiteSettings, Attendance, MatchDay, Season)
    for field in model._meta.fields
    if not (field.is_relation or field.primary_key or field.name == "position")
}
_LABELS = {
    "day": gettext_lazy("Match day"),
    "match_day": gettext_lazy("Match day"),
    "round": gettext_lazy("Round"),
    "table": gettext_lazy("Table"),
    "seat": gettext_lazy("Seat"),
    "player": gettext_lazy("Player"),
    "players": gettext_lazy("Players"),
    "sitting_out": gettext_lazy("Sitting out"),
    "halves": gettext_lazy("Points"),
    "totals": gettext_lazy("Totals"),
    "place_halves": gettext_lazy("Points for each place"),
    **{name: field.verbose_name for name, field in _FIELDS.items() if name != "place_halves"},
}


@dataclass
class Names:
    players: Mapping[int, str]
    days: Mapping[int, str]


def ids_under(keys: Iterable[str], value: Any) -> Iterator[int]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if key in keys:
                yield from (pk for pk in _listed(inner) if isinstance(pk, int))
            yield from ids_under(keys, inner)
    elif isinstance(value, list):
        for inner in value:
            yield from ids_under(keys, inner)


def detail_lines(change: Change, names: Names) -> list[str]:
    before, after = (_in_words(side, names) for side in (change.before, change.after))
    if change.player_id and _("Player") not in {*before, *after}:
        after = {_("Player"): names.players[change.player_id], **after}
    lines = []
    for label in {**after, **before}:
        was, now = before.get(label), after.get(label)
        lines.append(f"{label}: {was} → {now}" if was and now and was != now else f"{label}: {now or was}")
    return lines


def _in_words(side: Any, names: Names) -> dict[str, str]:
    if not isinstance(side, dict):
        return {}
    words = {
        str(capfirst(_LABELS[key])): text
        for key, value in side.items()
        if key in _LABELS and key != "options" and (text := _value(key, value, names))
    }
    if isinstance(options := side.get("options"), dict):
        for name, value in options.items():
            if name in OPTION_LABELS:
                words[str(OPTION_LABELS[name])] = option_value_label(name, value)
    return words


def _value(key: str, value: Any, names: Names) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, (_value(key, one, names) for one in value)))
    if value is None or value == "":
        return "–" if key in _FIELDS else ""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if key in PLAYER_KEYS:
        return names.players.get(value, "")
    if key in DAY_KEYS:
        return names.days.get(value, "")
    if key == "totals":
        return f"{names.players.get(value['player'], '')} {as_text(value['halves'])}"
    if key == "seat":
        return str(value + 1)
    if key.endswith("halves"):
        return as_text(value)
    if key in ("date", "starts_on") and (day := parse_date(value)):
        return date_format(day, "SHORT_DATE_FORMAT")
    choices = PRESET_LABELS if key == "preset" else dict(getattr(_FIELDS.get(key), "flatchoices", ()))
    return str(choices.get(value, value))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
