from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tracker.errors import too_large

CHUNK = 2**20


def limit_request_size(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Django's own limit leaves out uploaded files."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        size = int(length) if str(length).isdecimal() else 0
        response = too_large(request) if size > settings.MAX_REQUEST_SIZE else get_response(request)
        # A browser that is cut off while it sends shows a broken connection, not our answer.
        if (
            response.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            and size <= 5 * settings.MAX_REQUEST_SIZE
        ):
            while request.read(CHUNK):
                pass
        return response

    return middleware
