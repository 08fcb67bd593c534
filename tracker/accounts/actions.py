"""Every write to an account. Like the league's actions, each checks, writes and logs in one transaction."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.names import same_key
from league.basics.refusals import Refused
from league.basics.roles import Role
from league.models import Change, Season
from tracker.accounts.links import user_with_link
from tracker.accounts.roles import active_admins, organiser_permission, role_of
from tracker.models import User


def add_first_admin(*, username: str, password: str) -> User:
    # Hashing is slow on purpose, so it happens before the site-wide lock is taken.
    hashed = make_password(password)
    with writing(Actor(Change.Via.VISITOR)) as write:
        if active_admins().exists():
            raise Refused(_("This site has an admin already. Please sign in."))
        user = User(username=_free_name(username), password=hashed)
        _store(user, Role.ADMIN, ())
        write.log(ChangeKind.ADD_FIRST_ADMIN, after=_described(user))
        return user


def invite(*, username: str, role: Role, seasons: Collection[Season] = (), by: Actor) -> User:
    """The account has no password until its one-time link is used."""
    with writing(by) as write:
        user = User(username=_free_name(username), password=make_password(None), link_made_at=timezone.now())
        _store(user, role, seasons)
        write.log(ChangeKind.INVITE, after=_described(user))
        return user


def change_account(
    *, user: User, username: str, role: Role, seasons: Collection[Season] = (), seen: str = "", by: Actor
) -> None:
    """`seen` is the `state_of` the account that the form showed."""
    with writing(by) as write:
        user.refresh_from_db()
        before, called = _described(user), user.username
        asked = (username, role, sorted(one.pk for one in seasons))
        if asked == (called, before["role"], before["seasons"]):
            return
        if seen and seen != state_of(user):
            raise Refused(_("This account has been changed in the meantime. Please open its page afresh."))
        if role != Role.ADMIN:
            _require_another_admin(user)
        if username != user.username:
            user.username = _free_name(username, owner=user)
        _store(user, role, seasons)
        after = _described(user)
        if user.username != called:
            before["username"], after["username"] = called, user.username
        write.log(ChangeKind.CHANGE_ACCOUNT, before=before, after=after)


def state_of(user: User) -> str:
    return " ".join(map(str, [user.username, *_described(user).values()]))


def set_active(*, user: User, active: bool, by: Actor) -> None:
    with writing(by) as write:
        user.refresh_from_db()
        if user.is_active == active:
            return
        if not active:
            _require_another_admin(user)
            # Without its password, the sessions on a lost phone stay ended when the account is let in again.
            user.set_unusable_password()
        user.is_active, user.link_made_at = active, timezone.now() if active else None
        user.save()
        write.log(
            ChangeKind.ACTIVATE_ACCOUNT if active else ChangeKind.DEACTIVATE_ACCOUNT,
            after={"account": user.pk},
        )


def make_link(*, user: User, by: Actor) -> None:
    """The old password works until the link is used."""
    with writing(by) as write:
        if not User.objects.filter(pk=user.pk, is_active=True).update(link_made_at=timezone.now()):
            raise Refused(_("This account is deactivated. Activate it first."))
        write.log(ChangeKind.MAKE_LINK, after={"account": user.pk})


def use_link(*, token: str, password: str) -> User:
    hashed = make_password(password)
    with writing(Actor(Change.Via.VISITOR)) as write:
        if (user := user_with_link(token)) is None:
            raise Refused(_("This link has been used or has run out."))
        user.password, user.link_made_at = hashed, None
        user.save()
        write.log(ChangeKind.USE_LINK, after={"account": user.pk})
        return user


def change_password(*, user: User, password: str, by: Actor) -> None:
    checked, hashed = user.password, make_password(password)
    with writing(by) as write:
        # Deactivating ends the password, and a request that was under way must not set a new one.
        if not User.objects.filter(pk=user.pk, password=checked).update(password=hashed, link_made_at=None):
            raise Refused(_("This account has been changed in the meantime. Please open its page afresh."))
        user.refresh_from_db()
        write.log(ChangeKind.CHANGE_PASSWORD, after={"account": user.pk})


def user_named(name: str) -> User | None:
    """In any letter case, since phones capitalise as they like."""
    alike = [user for user in User.objects.all() if same_key(user.username) == same_key(name)]
    return min(alike, key=lambda user: user.username != name, default=None)


def _free_name(typed: str, owner: User | None = None) -> str:
    try:
        name: str = User._meta.get_field("username").clean(User.normalize_username(typed), None)
    except ValidationError as problem:
        raise Refused(" ".join(problem.messages)) from problem
    if (other := user_named(name)) and other != owner:
        raise Refused(_("There is already an account called %(name)s.") % {"name": other.username})
    return name


def _require_another_admin(user: User) -> None:
    """One who has only been invited cannot sign in yet, and does not count."""
    others = active_admins().exclude(pk=user.pk)
    if user.is_superuser and user.is_active and not any(other.has_usable_password() for other in others):
        raise Refused(_("This is the last admin who can sign in. Make someone else an admin first."))


def _store(user: User, role: Role, seasons: Collection[Season]) -> None:
    if role == Role.SCOREKEEPER and seasons:
        raise Refused(_("A scorekeeper organises no season. Choose another role, or untick the seasons."))
    user.is_superuser = user.is_staff = role == Role.ADMIN
    user.save()
    user.groups.clear()
    user.user_permissions.set([organiser_permission()] if role == Role.ORGANISER else [])
    user.seasons.set(seasons)


def _described(user: User) -> dict[str, Any]:
    return {
        "account": user.pk,
        "role": role_of(user),
        "seasons": sorted(one.pk for one in user.seasons.all()),
    }
