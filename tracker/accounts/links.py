"""One-time links that set a password. They are derived from the secret key, so the database holds none."""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from tracker.models import User

LIFETIME = timedelta(days=7)


def link_ends(user: User) -> datetime | None:
    """None if the account has no link that works."""
    if user.link_made_at is None or not user.is_active:
        return None
    end = user.link_made_at + LIFETIME
    return end if end > timezone.now() else None


def link_path(user: User) -> str | None:
    token = _token(user)
    return reverse("welcome", args=[token]) if token else None


def users_with_links() -> list[User]:
    return [user for user in User.objects.exclude(link_made_at=None).order_by("username") if link_ends(user)]


def user_with_link(token: str) -> User | None:
    waiting = users_with_links()
    return next((user for user in waiting if constant_time_compare(_token(user) or "", token)), None)


def _token(user: User) -> str | None:
    if (end := link_ends(user)) is None:
        return None
    state = f"{user.pk} {end.timestamp()} {user.password}"
    return salted_hmac("one-time link", state, algorithm="sha256").hexdigest()[:32]
