"""The names of a table of regulars. They never join the league's players, and the log holds only ids."""

from django.db.models import Q
from django.utils.translation import gettext as _

from league.actions.writing import Actor, Write, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.basics.texts import checked_name
from league.models import Membership, Placement, Player, Season, Settlement, Sheet, Stint
from league.queries.regulars.games import games_together, member_named, read_regulars_again

MOST_NAMES = 100


def add_name(regulars: Season, name: str) -> Player:
    """Part of the actions that seat a new name."""
    name = checked_name(name)
    _require_free(regulars, name)
    if regulars.memberships.count() >= MOST_NAMES:
        raise Refused(_("A table of regulars has room for %(count)s names.") % {"count": MOST_NAMES})
    return enrol_name(regulars, Player(name=name, is_guest=True))


def enrol_name(regulars: Season, player: Player) -> Player:
    player.regulars = regulars
    player.save()
    Membership.objects.create(season=regulars, player=player)
    return player


def rename(*, regulars: Season, player_id: int, name: str, by: Actor) -> None:
    with writing(by, within=regulars) as write:
        player = _member(regulars, player_id)
        name = checked_name(name)
        _require_free(regulars, name, but=player)
        player.name, player.anonymised = name, False
        player.save()
        write.log(ChangeKind.CHANGE_PLAYER, season=regulars, player=player)


def remove_name(*, regulars: Season, player_id: int, by: Actor) -> None:
    """The games and the balance stay under a number, so that the others' results do not change."""
    with writing(by, within=regulars) as write:
        player = _member(regulars, player_id)
        number = regulars.memberships.filter(player__pk__lte=player.pk).count()
        spellings = Player.with_regulars.filter(Q(pk=player.pk) | Q(merged_into=player))
        spellings.update(name=_("Former regular %(number)s") % {"number": number}, anonymised=True)
        write.log(ChangeKind.ANONYMISE_PLAYER, season=regulars, player=player)


def join_names(*, regulars: Season, player_id: int, into_id: int, by: Actor) -> None:
    """Two names were one person. The games and payments of the first go to the second."""
    with writing(by, within=regulars) as write:
        player, into = _member(regulars, player_id), _member(regulars, into_id)
        if player == into or games_together(player, into):
            both = _("%(one)s and %(other)s have played in the same game, so they are two people.")
            raise Refused(both % {"one": player, "other": into})
        if Player.with_regulars.filter(merged_into=player):
            raise Refused(_("Another name has been joined to this one. Take that back first."))
        own = regulars.memberships.get(player=player)
        moved = {
            "stints": list(player.stints.values_list("pk", flat=True)),
            "paid": list(own.settlements_paid.values_list("pk", flat=True)),
            "received": list(own.settlements_received.values_list("pk", flat=True)),
        }
        _move(write, regulars, moved, into)
        Player.with_regulars.filter(pk=player.pk).update(merged_into=into)
        write.log(ChangeKind.MERGE_PLAYERS, season=regulars, player=player, after=moved)


def part_names(*, regulars: Season, player_id: int, by: Actor) -> None:
    """Takes a joining back. Games that were played since stay where they are."""
    with writing(by, within=regulars) as write:
        joined = Player.with_regulars.filter(regulars=regulars, pk=player_id).exclude(merged_into=None)
        if (player := joined.first()) is None:
            raise Refused(_("This was just done or changed, perhaps in another window. Please check first."))
        joining = regulars.changes.filter(action=ChangeKind.MERGE_PLAYERS, player=player).latest("revision")
        _move(write, regulars, joining.after or {}, player)
        joined.update(merged_into=None)
        write.log(ChangeKind.SPLIT_PLAYERS, season=regulars, player=player, reverts=joining)


def _move(write: Write, regulars: Season, moved: dict[str, list[int]], to: Player) -> None:
    membership = regulars.memberships.get(player=to)
    Stint.objects.filter(pk__in=moved["stints"]).update(player=to)
    Settlement.objects.filter(pk__in=moved["paid"]).update(payer=membership)
    Settlement.objects.filter(pk__in=moved["received"]).update(payee=membership)
    games = Sheet.objects.filter(stints__in=moved["stints"])
    seats = set(games.values_list("table__round", "table"))
    Placement.objects.bulk_create(
        (Placement(round_id=round_, table_id=table, player=to) for round_, table in seats),
        ignore_conflicts=True,
    )
    games.update(revision=write.revision)


def _member(regulars: Season, player_id: int) -> Player:
    players = Player.with_regulars.filter(regulars=read_regulars_again(regulars), merged_into=None)
    if player := players.filter(pk=player_id).first():
        return player
    raise Refused(_("One of these players is not among the regulars."))


def _require_free(regulars: Season, name: str, but: Player | None = None) -> None:
    if member_named(regulars, name) not in (None, but):
        raise Refused(_("%(name)s is there twice. Each player needs a name of their own.") % {"name": name})
