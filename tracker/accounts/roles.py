"""The three roles, as `league.web.access` reads them from an account."""

from django.contrib.auth.models import Permission
from django.db import models

from league.basics.roles import Role
from league.web.access import ORGANISER_PERMISSION
from tracker.models import User


def role_of(user: User) -> Role:
    """Holds for a deactivated account too, which Django's `has_perm` would deny everything."""
    if user.is_superuser:
        return Role.ADMIN
    held = {f"{one.content_type.app_label}.{one.codename}" for one in user.user_permissions.all()}
    return Role.ORGANISER if ORGANISER_PERMISSION in held or user.seasons.all() else Role.SCOREKEEPER


def organiser_permission() -> Permission:
    app_label, codename = ORGANISER_PERMISSION.split(".")
    return Permission.objects.get(content_type__app_label=app_label, codename=codename)


def active_admins() -> models.QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)
