"""What the organiser's pages for seasons and match days share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from league.basics.names import sort_key
from league.basics.refusals import Refused
from league.models import Club
from league.web.made_from import note_revision

View = TypeVar("View", bound=Callable[..., HttpResponse])


def form_page(view: View) -> View:
    """Never from the browser's cache: its back button would show a hall as it no longer is."""

    @wraps(view)
    def noting(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        note_revision(request)
        return view(request, *args, **kwargs)

    return cast(View, require_http_methods(["GET", "HEAD", "POST"])(never_cache(noting)))


def sent(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def as_id(text: Any) -> int:
    """0, which is no row's id, for anything else than a plain number."""
    return int(text) if isinstance(text, str) and text.isascii() and text.isdigit() and len(text) < 10 else 0


def club_names() -> list[str]:
    return sorted(Club.objects.values_list("name", flat=True), key=sort_key)
