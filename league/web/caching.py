"""Keeps a public page, compressed, for as long as the site's revision stands."""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from league.basics.dates import evening_date
from league.queries.base.site import current_revision
from league.web.shared_copies import shared_copy

View = Callable[..., HttpResponse]

# The cache holds 300 entries. The standings of 3,000 players are still below this size.
LARGEST_PAGE = 200_000
_CSRF_TOKEN = re.compile(rb'name="csrfmiddlewaretoken" value="\w+"')


class Page(NamedTuple):
    revision: int
    headers: dict[str, str]
    compressed: bytes


def cached_page(view: View) -> View:
    """For a page that visitors share: it may depend on the data, the evening, the language and its address.

    Whoever may be signed in or have a message waiting gets a page of their own, which is not kept.
    """
    own_page = fresh_page(view)

    @require_safe
    @wraps(view)
    def serve(request: HttpRequest, **arguments: Any) -> HttpResponse:
        cookies = request.COOKIES
        is_known = settings.SESSION_COOKIE_NAME in cookies or CookieStorage.cookie_name in cookies
        if is_known or not (state := current_revision()).history:
            return own_page(request, **arguments)
        revision, key = state.number, _key(request, state.history)
        validators = _validators(key, revision)
        if validators["ETag"] in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponseNotModified(headers=validators)

        def render() -> Page | HttpResponse:
            # Deals may have come in during the wait, and this copy then serves their readers too.
            latest = current_revision().number
            response = view(request, **arguments)
            if not _is_shareable(request, response):
                return response
            headers = dict(response.headers) | _validators(key, latest)
            return Page(latest, headers, gzip.compress(response.content, 5))

        page = shared_copy(
            key,
            make=render,
            # One of a later revision will do: a request that had to wait must not replace it.
            is_current=lambda kept: isinstance(kept, Page) and kept.revision >= revision,
            may_keep=lambda made: isinstance(made, Page) and len(made.compressed) <= LARGEST_PAGE,
        )
        return gzipped_answer(request, page.compressed, page.headers) if isinstance(page, Page) else page

    return serve


def fresh_page(view: View) -> View:
    """For a live page that is one person's own: rendered every time, but sent only if it has changed."""

    @gzip_page
    @conditional_page
    @wraps(view)
    def serve(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        patch_cache_control(response, private=True, no_cache=True)
        if _holds_token(request):
            response["ETag"] = _etag_of_page_with_forms(request, response)
        return response

    return serve


def _key(request: HttpRequest, history: str) -> str:
    address = request.path, request.META.get("QUERY_STRING", "")
    parts = history, settings.RELEASE, evening_date(), get_language(), address
    return hashlib.blake2s(ascii(parts).encode(), digest_size=16).hexdigest()


def _validators(key: str, revision: int) -> dict[str, str]:
    return {"ETag": f'W/"{revision}-{key}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding, Cookie"}


def _etag_of_page_with_forms(request: HttpRequest, response: HttpResponse) -> str:
    """Django masks a form's token anew on every rendering. The secret behind it is what counts."""
    content = _CSRF_TOKEN.sub(request.META["CSRF_COOKIE"].encode(), response.content)
    return f'W/"{hashlib.blake2s(content, digest_size=16).hexdigest()}"'


def _holds_token(request: HttpRequest) -> bool:
    return bool(request.META.get("CSRF_COOKIE_NEEDS_UPDATE"))


def _is_shareable(request: HttpRequest, response: HttpResponse) -> bool:
    return response.status_code == 200 and not (
        _holds_token(request) or response.cookies or response.streaming
    )


def gzipped_answer(request: HttpRequest, compressed: bytes, headers: dict[str, str]) -> HttpResponse:
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(compressed, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(compressed), headers=headers)
