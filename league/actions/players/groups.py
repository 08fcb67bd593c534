"""Adding, renaming and removing clubs and categories."""

from typing import TypeVar

from django.utils.translation import gettext as _

from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.names import same_key
from league.basics.refusals import Refused
from league.basics.texts import checked_name
from league.models import Category, Club

Group = TypeVar("Group", Club, Category)


def group_named(kind: type[Group], *, name: str, by: Actor) -> Group:
    """The club or category of that name, which is made if it is new."""
    with writing(by) as write:
        name = checked_name(name)
        group = kind.objects.filter(name=name).first() or next(
            (one for one in kind.objects.all() if same_key(one.name) == same_key(name)), None
        )
        if group is None:
            group = kind.objects.create(name=name)
            key = kind._meta.model_name or ""
            write.log(ChangeKind.ADD_CLUB if kind is Club else ChangeKind.ADD_CATEGORY, after={key: group.pk})
        return group


def rename_group(*, group: Club | Category, name: str, by: Actor) -> None:
    with writing(by) as write:
        name, others = checked_name(name), type(group).objects.exclude(pk=group.pk)
        if any(same_key(other.name) == same_key(name) for other in others):
            raise Refused(_("The name %(name)s is taken already.") % {"name": name})
        row = type(group).objects.filter(pk=group.pk).exclude(name=name)
        if called := row.values_list("name", flat=True).first():
            row.update(name=name)
            kind = group._meta.model_name or ""
            write.log(
                ChangeKind.RENAME_CLUB if isinstance(group, Club) else ChangeKind.RENAME_CATEGORY,
                before={kind: group.pk, "name": called},
                after={kind: group.pk, "name": name},
            )
        group.name = name


def is_unused(group: Club | Category) -> bool:
    return not (group.player_set.exists() or group.membership_set.exists() or _has_prize(group))


def _has_prize(group: Club | Category) -> bool:
    return isinstance(group, Category) and group.prizes.exists()


def remove_group(*, group: Club | Category, by: Actor) -> None:
    with writing(by) as write:
        if not type(group).objects.filter(pk=group.pk).exists():
            return
        if _has_prize(group):
            raise Refused(_("%(name)s is on a prize list, and so it stays.") % {"name": group})
        if not is_unused(group):
            raise Refused(
                _("%(name)s has players, or had some in a season, and so it stays.") % {"name": group}
            )
        kind = group._meta.model_name or ""
        write.log(
            ChangeKind.REMOVE_CLUB if isinstance(group, Club) else ChangeKind.REMOVE_CATEGORY,
            before={kind: group.pk},
        )
        group.delete()
