from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from league.actions.players.groups import group_named
from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.names import same_key
from league.basics.refusals import Refused
from league.basics.texts import checked_name, checked_text
from league.models import Category, Club, Membership, Player, Season
from league.queries.players.name_matches import Newcomer
from league.queries.players.roster import Roster


def add_player(
    *,
    name: str,
    addition: str = "",
    club: Club | None = None,
    categories: Iterable[Category] = (),
    roster: Roster | None = None,
    by: Actor,
) -> Player:
    """Who adds many inside one `writing` block passes one `roster`, which is kept up to date."""
    with writing(by) as write:
        roster = roster or Roster()
        player = Player(name=checked_name(name), addition=checked_text(addition, 40), club=club)
        require_free_name(player, roster)
        player.save()
        player.categories.add(*categories)
        roster.add(player)
        write.log(ChangeKind.ADD_PLAYER, player=player)
        return player


def as_player(who: Player | Newcomer, *, roster: Roster | None = None, by: Actor) -> Player:
    """Part of the actions that take a walk-in, who joins the league only if the whole action succeeds."""
    if isinstance(who, Player):
        return who
    club = group_named(Club, name=who.club, by=by) if who.club.strip() else None
    return add_player(name=who.name, addition=who.addition, club=club, roster=roster, by=by)


def require_free_name(player: Player, roster: Roster) -> None:
    for other in roster.named(player.full_name):
        if other.pk != player.pk and same_key(other.full_name) == same_key(player.full_name):
            taken = _("There is already a player called %(name)s. An addition tells two people apart.")
            raise Refused(taken % {"name": other.full_name})


def player_named(name: str, roster: Roster) -> Player | None:
    found = roster.named(name)
    if len(found) > 1:
        ambiguous = _("More than one player is called %(name)s. Write one of these: %(names)s.")
        raise Refused(ambiguous % {"name": name, "names": ", ".join(player.full_name for player in found)})
    return found[0] if found else None


def enrol(season: Season, players: Sequence[Player]) -> None:
    """Part of every action that gives a player a line in a season: notes their club and categories."""
    enrolled = set(season.memberships.filter(player__in=players).values_list("player", flat=True))
    new = Membership.objects.bulk_create(
        Membership(season=season, player=player, club_id=player.club_id)
        for player in players
        if player.pk not in enrolled
    )
    membership_of = {membership.player_id: membership for membership in new}
    held = Player.categories.through.objects.filter(player__in=membership_of).values_list(
        "player", "category"
    )
    through = Membership.categories.through
    through.objects.bulk_create(
        through(membership=membership_of[player], category_id=category) for player, category in held
    )


def require_seatable(player: Player) -> None:
    """Asks the database, because the page that offered the player may be older than a merge."""
    if not Player.objects.filter(pk=player.pk, merged_into=None, anonymised=False).exists():
        raise Refused(_("This player has been merged or anonymised. Please search for the name again."))
