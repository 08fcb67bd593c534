"""Keeps a public page, compressed, for as long as the site's revision stands."""

import gzip
import hashlib
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from league.basics.dates import evening_date
from league.queries.base.site import current_revision

View = Callable[..., HttpResponse]

# The cache holds 300 entries. The standings of 3,000 players are still below this size.
LARGEST_PAGE = 200_000
# A hall asks for the same page at once after each deal: one thread renders it, and the others wait.
_RENDERING = [Lock() for _ in range(32)]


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
        if page := _kept(key, revision):
            return _answer(request, page)
        with _RENDERING[hash(key) % len(_RENDERING)]:
            if page := _kept(key, revision):
                return _answer(request, page)
            # Deals may have come in during the wait, and this copy then serves their readers too.
            revision = current_revision().number
            validators = _validators(key, revision)
            response = view(request, **arguments)
            if not _is_shareable(request, response):
                return response
            page = Page(revision, dict(response.headers) | validators, gzip.compress(response.content, 5))
            if len(page.compressed) <= LARGEST_PAGE:
                cache.set(key, page, timeout=None)
        return _answer(request, page)

    return serve


def fresh_page(view: View) -> View:
    """For a live page that is one person's own: rendered every time, but sent only if it has changed."""

    @gzip_page
    @conditional_page
    @wraps(view)
    def serve(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return serve


def _key(request: HttpRequest, history: str) -> str:
    address = request.path, request.META.get("QUERY_STRING", "")
    parts = history, settings.RELEASE, evening_date(), get_language(), address
    return hashlib.blake2s(ascii(parts).encode(), digest_size=16).hexdigest()


def _validators(key: str, revision: int) -> dict[str, str]:
    return {"ETag": f'W/"{revision}-{key}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding, Cookie"}


def _kept(key: str, revision: int) -> Page | None:
    """One of a later revision will do: a request that had to wait must not put an older one in its place."""
    page: Page | None = cache.get(key)
    return page if page and page.revision >= revision else None


def _is_shareable(request: HttpRequest, response: HttpResponse) -> bool:
    holds_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    return response.status_code == 200 and not (holds_token or response.cookies or response.streaming)


def _answer(request: HttpRequest, page: Page) -> HttpResponse:
    return gzipped_answer(request, page.compressed, page.headers)


def gzipped_answer(request: HttpRequest, compressed: bytes, headers: dict[str, str]) -> HttpResponse:
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(compressed, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(compressed), headers=headers)
