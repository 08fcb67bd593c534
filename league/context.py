from functools import partial
from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from league.access import is_organiser
from league.queries.site import site_settings


def site(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page needs. Lazy, so that a page without the frame asks nothing."""
    return {"site_settings": SimpleLazyObject(site_settings), "is_organiser": partial(is_organiser, request)}
