"""The site's revision that a form was made from, for `Write.require_seen`."""

from django.http import HttpRequest

from league.queries.base.site import current_revision

FIELD = "made_from"
_AT_START = "league.revision"


def note_revision(request: HttpRequest) -> None:
    """Before the view reads anything."""
    request.META[_AT_START] = current_revision().number


def revision_at_start(request: HttpRequest) -> int | None:
    noted: int | None = request.META.get(_AT_START)
    return noted


def revision_seen(request: HttpRequest) -> int | None:
    """A form that does not say has still not seen what was written while its own request ran."""
    sent = request.POST.get(FIELD, "")
    return int(sent) if sent.isascii() and sent.isdigit() and len(sent) < 19 else revision_at_start(request)
