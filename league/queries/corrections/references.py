"""What refers to a player. It is read from the models, so that a new one cannot be forgotten."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from league.models import Player

# By the name that leads from a player to its rows. A merge stores these names in the log.
PLAYER_REFERENCES: dict[str, Any] = {
    str(relation.get_accessor_name()): relation.field for relation in Player._meta.related_objects
}
# The log tells what happened to an entry, so it stays with that entry when two are merged.
HOLDINGS = [name for name in PLAYER_REFERENCES if name != "changes"]


def rows_referring_to(players: Collection[Player], reference: str) -> QuerySet[Any]:
    field = PLAYER_REFERENCES[reference]
    rows: QuerySet[Any] = field.model.objects.filter(**{f"{field.name}__in": players})
    return rows
