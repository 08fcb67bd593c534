"""Finds a person's name in all that people have typed."""

import hashlib
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.db.models import Model, Q, QuerySet

from league.models import Adjustment, Change, Deal, Objection, Player, Prize, Stint
from league.queries.base.visibility import outside_regulars
from league.queries.players.former_names import former_names
from league.queries.players.hidden_names import NameFound, NameHider, without

TYPED_FIELDS: dict[type[Model], tuple[str, ...]] = {
    Change: ("reason", "before", "after"),
    Deal: ("note",),
    Objection: ("note", "answer"),
    Adjustment: ("reason",),
    Prize: ("thing",),
    LogEntry: ("object_repr", "change_message"),
}
# In `Change.before` and `Change.after`, typed text stands under these keys alone.
TYPED_KEYS = ("answer", "note", "reason", "thing")


class Passage(NamedTuple):
    """One place in a text. Unless it is `sure`, only a reader can tell whether it means the person."""

    text: str
    found: NameFound
    sure: bool

    @property
    def key(self) -> str:
        """Equal for one text that is stored twice, as a note and as the reason in the log."""
        return hashlib.sha256(f"{self.found.start} {self.found.end} {self.text}".encode()).hexdigest()[:16]

    @property
    def word(self) -> str:
        return self.text[self.found.start : self.found.end]

    @property
    def redacted(self) -> str:
        return without(self.text, [self.found])


class Mention(NamedTuple):
    row: QuerySet[Any]
    field: str
    value: Any
    passages: list[Passage]

    def redacted(self, meant: Mapping[str, bool]) -> Any:
        """The field's value without the name. `meant` answers for each passage in doubt, by its key."""
        going = dict.fromkeys(one for one in self.passages if one.sure or meant[one.key])
        return _with_texts(
            self.value, lambda text: without(text, [one.found for one in going if one.text == text])
        )


def mentions(players: Collection[Player], *, also: Collection[str] = (), shown: str = "") -> list[Mention]:
    """`players` are the rows of one person, `also` is what else they were called, `shown` replaces it.

    A first or last name that another player has too counts only in what is about this person or their sheets.
    """
    names = {*also, *(name for one in players for name in (one.name, one.full_name, one.short_name) if name)}
    names.update(name for _pk, name in former_names(players))
    names.update(LogEntry.objects.filter(_about(LogEntry, players)).values_list("object_repr", flat=True))
    rest = Player.objects.exclude(pk__in=[one.pk for one in players]).filter(anonymised=False)
    others = {name for one in rest for name in (one.name, one.full_name)}
    pairs = [(name, shown) for name in names]
    nearby = NameHider(pairs, others)
    anywhere = NameHider(pairs, others, spare_shared=True)
    found = []
    for model, fields in TYPED_FIELDS.items():
        every = model._default_manager.filter(outside_regulars(model))
        about = set(every.filter(_about(model, players)).values_list("pk", flat=True))
        for field in fields:
            empty = Q(**{f"{field}__isnull": True} if field in ("before", "after") else {field: ""})
            for pk, value in every.exclude(empty).values_list("pk", field).iterator():
                hider, is_label = (nearby, model is LogEntry) if pk in about else (anywhere, False)
                if passages := _passages(value, hider, is_label=is_label):
                    found.append(Mention(every.filter(pk=pk), field, value, passages))
    return found


def doubts_in(found: Collection[Mention]) -> list[Passage]:
    doubts = {one.key: one for mention in found for one in mention.passages if not one.sure}
    return sorted(doubts.values(), key=lambda one: (one.text, one.found.start))


def sure_changes_in(found: Collection[Mention]) -> list[tuple[str, str]]:
    """Each text that holds a whole name, and what it becomes."""
    sure = {one for mention in found for one in mention.passages if one.sure}
    return [
        (text, without(text, {one.found for one in sure if one.text == text}))
        for text in sorted({one.text for one in sure})
    ]


def texts_naming(players: Collection[Player]) -> list[str]:
    return sorted({one.text for mention in mentions(players) for one in mention.passages})


def _about(model: type[Model], players: Collection[Player]) -> Q:
    sheets = Stint.objects.filter(player__in=players).values("sheet")
    ids = [str(player.pk) for player in players]
    about: dict[type[Model], Q] = {
        Change: Q(player__in=players) | Q(sheet__in=sheets),
        Deal: Q(sheet__in=sheets),
        Objection: Q(deal__sheet__in=sheets),
        Adjustment: Q(player__in=players),
        Prize: Q(pk__in=[]),
        LogEntry: Q(content_type__app_label="league", content_type__model="player", object_id__in=ids),
    }
    return about[model]


def _passages(value: Any, hider: NameHider, *, is_label: bool) -> list[Passage]:
    """`is_label` is for the Django admin's history of this very player."""
    texts: list[str] = []
    _with_texts(value, texts.append)
    return [Passage(text, one, one.sure or is_label) for text in texts for one in hider.find(text)]


def _with_texts(value: Any, change: Any, *, is_typed: bool = True) -> Any:
    """The value with `change` applied to each typed text in it."""
    if isinstance(value, dict):
        return {key: _with_texts(one, change, is_typed=key in TYPED_KEYS) for key, one in value.items()}
    if isinstance(value, list):
        return [_with_texts(one, change, is_typed=False) for one in value]
    return change(value) if isinstance(value, str) and is_typed else value
