from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tracker.errors import too_busy, too_large
from tracker.threads import TURNED_AWAY


def limit_request_size(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Django's own limit leaves out uploaded files. Also answers those whom the gateway has turned away."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if TURNED_AWAY in request.META:
            return too_busy(request)
        length = request.META.get("CONTENT_LENGTH") or "0"
        size = int(length) if str(length).isdecimal() else 0
        return too_large(request) if size > settings.MAX_REQUEST_SIZE else get_response(request)

    return middleware
