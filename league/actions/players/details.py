"""What the organiser's player form saves."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.actions.players.adding import add_player, enrol, require_free_name
from league.actions.players.groups import group_named
from league.actions.writing import Actor, Write, require_open, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.basics.texts import checked_name, checked_text
from league.models import Category, Club, Membership, Player, Season, Sheet
from league.queries.players.roster import Roster


@dataclass(frozen=True)
class Details:
    """A club or a `new_category` that is not known yet is made."""

    name: str
    addition: str = ""
    club: str = ""
    categories: Collection[int] = ()
    new_category: str = ""

    def groups(self, by: Actor) -> tuple[Club | None, set[int]]:
        categories = set(Category.objects.filter(pk__in=self.categories).values_list("pk", flat=True))
        if self.new_category:
            categories.add(group_named(Category, name=self.new_category, by=by).pk)
        return group_named(Club, name=self.club, by=by) if self.club else None, categories


def register_player(*, details: Details, season: Season | None = None, by: Actor) -> Player:
    with writing(by):
        require_open(season)
        club, categories = details.groups(by)
        chosen = Category.objects.filter(pk__in=categories)
        player = add_player(name=details.name, addition=details.addition, club=club, categories=chosen, by=by)
        if season:
            enrol(season, [player])
        return player


def change_player(*, player: Player, details: Details, seasons: Collection[int] = (), by: Actor) -> Player:
    """The name holds everywhere. Club and categories hold for `seasons`, and for those joined later."""
    with writing(by) as write:
        player = Player.objects.get(pk=player.pk)
        if player.anonymised or player.merged_into_id:
            raise Refused(_("This player has been merged or anonymised. Please search for the name again."))
        write.require_seen(ChangeKind.RENAME_PLAYER, ChangeKind.CHANGE_PLAYER, player=player)
        _rename(write, player, checked_name(details.name), checked_text(details.addition, 40))
        club, categories = details.groups(by)
        _regroup(write, player, player, club, categories)
        for membership in player.memberships.filter(season__in=seasons).select_related("season"):
            require_open(membership.season)
            _regroup(write, player, membership, club, categories)
        return player


def add_groups_in_season(
    *, player: Player, season: Season, club: Club | None, categories: Collection[Category], by: Actor
) -> None:
    """Today's club and categories stay as they are."""
    with writing(by) as write:
        enrol(season, [player])
        membership = season.memberships.get(player=player)
        together = {category.pk for category in (*membership.categories.all(), *categories)}
        _regroup(write, player, membership, club or membership.club, together)


def _rename(write: Write, player: Player, name: str, addition: str) -> None:
    if (name, addition) == (player.name, player.addition):
        return
    before = {"name": player.full_name}
    player.name, player.addition = name, addition
    if not player.is_guest:
        require_free_name(player, Roster())
    player.save()
    # Phones notice by a sheet's revision that they should fetch it again.
    Sheet.objects.filter(stints__player=player, locked=False).update(revision=write.revision)
    write.log(ChangeKind.RENAME_PLAYER, player=player, before=before, after={"name": player.full_name})


def _regroup(
    write: Write, player: Player, holder: Player | Membership, club: Club | None, categories: set[int]
) -> None:
    before = {"club": holder.club_id, "categories": sorted(holder.categories.values_list("pk", flat=True))}
    after = {"club": club.pk if club else None, "categories": sorted(categories)}
    if before != after:
        holder.club = club
        holder.save()
        holder.categories.set(categories)
        season = holder.season if isinstance(holder, Membership) else None
        write.log(ChangeKind.CHANGE_PLAYER, player=player, season=season, before=before, after=after)
