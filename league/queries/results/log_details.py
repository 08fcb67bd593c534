"""Puts the `before` and `after` of a log entry into words. What has no label here is left out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.contrib.auth import get_user_model
from django.utils.dateparse import parse_date
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.basics.amounts import amount_text, typed_amount
from league.basics.change_kinds import ChangeKind
from league.basics.roles import Role
from league.models import Attendance, Category, Change, Club, MatchDay, Player, Season, SiteSettings
from league.queries.results.payout import prize_title
from league.queries.seasons.rule_sentences import TIE_BREAK_LABELS
from league.rules.halves import as_text
from league.rules.options import UNUSED_BY_SCORING
from league.wording.rules import OPTION_LABELS, PRESET_LABELS, option_value_label

NOTHING = "–"
PLAYER_KEYS = ("player", "players", "sitting_out")
DAY_KEYS = ("day", "match_day")
_OTHER_IDS: dict[tuple[str, ...], Any] = {
    DAY_KEYS: MatchDay,
    ("seasons",): Season,
    ("club",): Club,
    ("category", "categories"): Category,
    ("account", "organisers"): get_user_model(),
}

_FIELDS = {
    field.name: field
    for model in (SiteSettings, Attendance, MatchDay, Season)
    for field in model._meta.fields
    if not (field.is_relation or field.primary_key or field.name == "position")
}
_LABELS = {
    "day": gettext_lazy("Evening"),
    "match_day": gettext_lazy("Evening"),
    "round": gettext_lazy("Round"),
    "table": gettext_lazy("Table"),
    "seat": gettext_lazy("Seat"),
    "player": gettext_lazy("Player"),
    "players": gettext_lazy("Players"),
    "sitting_out": gettext_lazy("Sitting out"),
    "seed": gettext_lazy("Number of the draw"),
    "number": gettext_lazy("From deal"),
    "club": gettext_lazy("club"),
    "category": gettext_lazy("category"),
    "categories": gettext_lazy("categories"),
    "seasons": gettext_lazy("seasons"),
    "account": gettext_lazy("Account"),
    "username": gettext_lazy("User name"),
    "role": gettext_lazy("Role"),
    "organisers": gettext_lazy("organisers"),
    "shared": gettext_lazy("shared"),
    "halves": gettext_lazy("Points"),
    "paid_cents": gettext_lazy("paid"),
    "place_halves": gettext_lazy("Points for each place"),
    **{name: field.verbose_name for name, field in _FIELDS.items() if name != "place_halves"},
    "objection_days": gettext_lazy("Days to object"),
    "open_to_scorekeepers": gettext_lazy("Every scorekeeper may start sheets"),
}
_CHOICES: dict[str, Mapping[str, Any]] = {
    "preset": PRESET_LABELS,
    "tie_breaks": TIE_BREAK_LABELS,
    "role": dict(Role.choices),
}

# For each key that holds ids, their names.
Names = Mapping[str, Mapping[int, str]]


def names_in(changes: Sequence[Change], name_of: Callable[[Player], str]) -> Names:
    sides = [side for change in changes for side in (change.before, change.after)]
    ids = {*ids_under(PLAYER_KEYS, sides), *(change.player_id for change in changes if change.player_id)}
    players = Player.with_regulars.select_related("merged_into").in_bulk(ids)
    names = {key: {pk: name_of(player) for pk, player in players.items()} for key in PLAYER_KEYS}
    for keys, model in _OTHER_IDS.items():
        found = model.objects.in_bulk(set(ids_under(keys, sides)))
        names |= {key: {pk: str(one) for pk, one in found.items()} for key in keys}
    return names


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
        after = {_("Player"): names["player"][change.player_id], **after}
    lines = _compared(before, after)
    if change.action == ChangeKind.MERGE_PLAYERS and change.after and "gained" in change.after:
        lines += _merge_lines(change.after, names)
    return lines


def _merge_lines(merge: Mapping[str, Any], names: Names) -> Iterator[str]:
    yield _("Check-in marks, and the club and categories of each season, go along with the results.")
    for gain in merge["gained"]:
        place = ", ".join(_value(key, gain[key], names) for key in ("day", "seasons") if key in gain)
        for line in _compared(_in_words(gain["was"], names), _in_words(gain["now"], names)):
            yield " · ".join([place or _("For seasons to come"), line])
    for choice in merge["chosen"]:
        club, other = (_value("club", one, names) for one in choice["club"])
        moving = _("In %(season)s, all of this player's points count for %(club)s, and none for %(other)s.")
        yield moving % {"season": _value("seasons", choice["seasons"], names), "club": club, "other": other}


def _compared(before: dict[str, str], after: dict[str, str]) -> list[str]:
    lines = []
    for label in {**after, **before}:
        was, now = before.get(label), after.get(label)
        if was and now and was != now:
            lines.append(f"{label}: {was} → {now}")
        elif (now or was) != NOTHING:
            lines.append(f"{label}: {now or was}")
    return lines


def _in_words(side: Any, names: Names) -> dict[str, str]:
    if not isinstance(side, dict):
        return {}
    words = {
        str(capfirst(_LABELS[key])): text
        for key, value in side.items()
        if key in _LABELS and key != "options" and (text := _value(key, value, names))
    }
    for key in ("fee_cents", "club_cents", "paid_cents"):
        if key in side:
            words[str(capfirst(_LABELS[key]))] = amount_text(side[key], side["currency"])
    for prize in side.get("prizes", ()):
        words[prize_title(prize["rank"], prize["best_in"])] = _prize_in_words(prize, side["currency"])
    for line in side.get("totals", ()):
        total = "{} ({}: {})".format(as_text(line["halves"]), _("Games"), line["games"])
        words[names["player"].get(line["player"], NOTHING)] = total
    if isinstance(options := side.get("options"), dict):
        unused = UNUSED_BY_SCORING.get(options.get("scoring", ""), ())
        for name, value in options.items():
            if name in OPTION_LABELS and name not in unused:
                words[str(OPTION_LABELS[name])] = option_value_label(name, value)
    return words


def _prize_in_words(prize: Mapping[str, Any], currency: str) -> str:
    amount = prize["cents"] and amount_text(prize["cents"], currency)
    share = prize["share"] and f"{typed_amount(prize['share'])} %"
    return ", ".join(filter(None, [amount, share, prize["thing"]]))


def _value(key: str, value: Any, names: Names) -> str:
    if value in (None, "", []):
        return NOTHING
    if isinstance(value, list):
        return ", ".join(filter(None, (_value(key, one, names) for one in value)))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if key in names:
        return names[key].get(value, "")
    if key == "seat":
        return str(value + 1)
    if key.endswith("halves"):
        return as_text(value)
    if key in ("date", "starts_on") and (day := parse_date(value)):
        return date_format(day, "SHORT_DATE_FORMAT")
    choices = _CHOICES.get(key) or dict(getattr(_FIELDS.get(key), "flatchoices", ()))
    return str(choices.get(value, value))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
