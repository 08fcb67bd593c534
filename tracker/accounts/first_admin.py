from django.urls import reverse
from django.utils.crypto import salted_hmac

from tracker.accounts.roles import active_admins


def first_admin_path() -> str | None:
    """The link that makes the first admin, for as long as there is none. Every process gives the same."""
    if active_admins().exists():
        return None
    token = salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]
    return reverse("first_admin", args=[token])
