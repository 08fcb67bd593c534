"""Finds a person's name in all that people have typed."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.db.models import Model, Q, QuerySet

from league.models import Adjustment, Change, Deal, Objection, Player, Stint
from league.queries.players.hidden_names import NameHider

TYPED_FIELDS: dict[type[Model], tuple[str, ...]] = {
    Change: ("reason", "before", "after"),
    Deal: ("note",),
    Objection: ("note", "answer"),
    Adjustment: ("reason",),
    LogEntry: ("object_repr", "change_message"),
}
# In `Change.before` and `Change.after`, typed text stands under these keys alone.
TYPED_KEYS = ("answer", "note", "reason")


class Mention(NamedTuple):
    row: QuerySet[Any]
    field: str
    texts: list[str]
    # The field's value with the name taken out.
    redacted: Any


def mentions(players: Collection[Player], *, also: Collection[str] = (), shown: str = "") -> list[Mention]:
    """`players` are the rows of one person, `also` is what else they were called, `shown` replaces it.

    A first or last name that another player has too counts only in what is about this person or their sheets.
    """
    names = {*also, *(name for one in players for name in (one.name, one.full_name, one.short_name) if name)}
    # The Django admin's history remembers what they were called before a renaming.
    names.update(LogEntry.objects.filter(_about(LogEntry, players)).values_list("object_repr", flat=True))
    rest = Player.objects.exclude(pk__in=[one.pk for one in players]).filter(anonymised=False)
    others = {name for one in rest for name in (one.name, one.full_name)}
    pairs = [(name, shown) for name in names]
    nearby = NameHider(pairs, others)
    anywhere = NameHider(pairs, others, spare_shared=True)
    found = []
    for model, fields in TYPED_FIELDS.items():
        every = model._default_manager.all()
        about = set(every.filter(_about(model, players)).values_list("pk", flat=True))
        for field in fields:
            empty = Q(**{f"{field}__isnull": True} if field in ("before", "after") else {field: ""})
            for pk, value in every.exclude(empty).values_list("pk", field).iterator():
                texts: list[str] = []
                redacted = _redacted(value, nearby if pk in about else anywhere, texts)
                if texts:
                    found.append(Mention(every.filter(pk=pk), field, texts, redacted))
    return found


def texts_naming(players: Collection[Player]) -> list[str]:
    return sorted({text for mention in mentions(players) for text in mention.texts})


def _about(model: type[Model], players: Collection[Player]) -> Q:
    sheets = Stint.objects.filter(player__in=players).values("sheet")
    ids = [str(player.pk) for player in players]
    about: dict[type[Model], Q] = {
        Change: Q(player__in=players) | Q(sheet__in=sheets),
        Deal: Q(sheet__in=sheets),
        Objection: Q(deal__sheet__in=sheets),
        Adjustment: Q(player__in=players),
        LogEntry: Q(content_type__app_label="league", content_type__model="player", object_id__in=ids),
    }
    return about[model]


def _redacted(value: Any, hide: NameHider, texts: list[str], *, is_typed: bool = True) -> Any:
    """Adds each text that it changes to `texts`."""
    if isinstance(value, dict):
        return {key: _redacted(one, hide, texts, is_typed=key in TYPED_KEYS) for key, one in value.items()}
    if isinstance(value, list):
        return [_redacted(one, hide, texts, is_typed=False) for one in value]
    if isinstance(value, str) and is_typed and hide(value) != value:
        texts.append(value)
        return hide(value)
    return value
