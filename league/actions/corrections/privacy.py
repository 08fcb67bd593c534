"""Hiding a player's name. No result changes, so a closed season does not stand in the way.

`guests` are the same person's rows on friendly sheets.
"""

from collections.abc import Collection

from django.utils.translation import gettext as _

from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.names import MAX_LENGTH, same_key
from league.basics.refusals import Refused
from league.basics.texts import checked_text
from league.basics.uploads import drop_all_uploads
from league.models import Player, Sheet
from league.queries.corrections.mentions import mentions
from league.queries.corrections.personal_data import with_duplicates


def set_short_name(*, player: Player, short_name: str, guests: Collection[Player] = (), by: Actor) -> None:
    """An empty one shows the full name again."""
    with writing(by) as write:
        _require_current(player)
        short_name = checked_text(short_name, MAX_LENGTH)
        others = Player.objects.members().exclude(pk=player.pk)
        if not player.is_guest and same_key(short_name) in {same_key(one.public_name) for one in others}:
            raise Refused(_("Another player already appears as %(name)s.") % {"name": short_name})
        for one in (player, *guests):
            if Player.objects.filter(pk=one.pk).exclude(short_name=short_name).update(short_name=short_name):
                write.log(
                    ChangeKind.SET_SHORT_NAME if short_name else ChangeKind.REMOVE_SHORT_NAME, player=one
                )
        _touch_sheets(write, [player, *guests])


def anonymise_player(
    *, player: Player, guests: Collection[Player] = (), also: Collection[str] = (), by: Actor
) -> None:
    """`also` are former names and nicknames. This is the one action that rewrites the change log."""
    with writing(by) as write:
        _require_current(player)
        rows = with_duplicates(Player.objects.filter(pk__in=[one.pk for one in (player, *guests)]))
        shown = anonymous_name(player)
        for mention in mentions(rows, also=also, shown=shown):
            limit = mention.row.model._meta.get_field(mention.field).max_length
            mention.row.update(**{mention.field: mention.redacted[:limit] if limit else mention.redacted})
        for row in rows:
            # A season keeps its note of the club, which that club's result stands on.
            row.name, row.addition, row.short_name, row.club = anonymous_name(row), "", "", None
            row.anonymised = True
            row.save()
            row.categories.clear()
        for one in (player, *guests):
            write.log(ChangeKind.ANONYMISE_PLAYER, player=one)
        _touch_sheets(write, rows)
        # Files that wait for their import may hold the name.
        drop_all_uploads()


def anonymous_name(player: Player) -> str:
    """Stored, so it is one word for every language."""
    return f"Anonym {player.pk}"


def _require_current(player: Player) -> None:
    player.refresh_from_db()
    if player.anonymised or player.merged_into_id:
        raise Refused(_("This player has been merged or anonymised. Please search for the name again."))


def _touch_sheets(write: Write, players: Collection[Player]) -> None:
    """So that phones which follow these sheets fetch the new name."""
    Sheet.objects.filter(stints__player__in=players).update(revision=write.revision)
