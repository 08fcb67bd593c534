"""What may be a player's although nothing ties it to them. An admin ticks what really is."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet

from league.basics.change_kinds import ChangeKind
from league.basics.names import search_key
from league.models import Change, Objection, Player, Stint
from league.queries.corrections.mentions import Mention
from league.queries.players.former_names import account_renamings, former_names
from league.queries.players.hidden_names import GAP, telling_words

SHORTEST_WORD = 3


def accounts_named_like(players: Collection[Player]) -> QuerySet[Any]:
    """Those whose user name holds a first or last name of the person, or once did."""
    names = [*(one.name for one in players), *(name for _pk, name in former_names(players))]
    words = {word for name in names for word in telling_words(name) if len(word) >= SHORTEST_WORD}
    accounts = get_user_model().objects
    known = [
        *accounts.values_list("pk", "username"),
        *account_renamings().values_list("before__account", "before__username"),
    ]
    alike = [pk for pk, username in known if any(word in search_key(str(username)) for word in words)]
    return accounts.filter(pk__in=alike).order_by("username")


def objections_perhaps_by(players: Collection[Player], found: Collection[Mention]) -> QuerySet[Objection]:
    """An objection has no author. These name the person, or come from their sheets or their account."""
    sheets = Stint.objects.filter(player__in=players).values("sheet")
    raised = Change.objects.filter(action=ChangeKind.RAISE_OBJECTION, user__in=accounts_named_like(players))
    signed = [one.value for one in found if one.row.model is Objection and one.field == "note"]
    perhaps = Q(deal__sheet__in=sheets) | Q(deal__in=raised.values("deal")) | Q(note__in=signed)
    return Objection.objects.filter(perhaps).exclude(note=GAP)
