"""The answers when something went wrong: a page for people, the API's one shape of error for programs."""

import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from league.api.errors import refusal
from league.models import SiteSettings
from tracker.outages import Outage, outage_of

RETRY_SECONDS = 5


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if outage := outage_of(exception):
        return unavailable(request, outage)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return too_large(request)
    advice = _("Please go back, reload the page and try again.")
    return _answer(request, 400, "malformed", _("That did not arrive properly"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or _("Your account may not do this. An admin can give it the right to.")
    return _answer(request, 403, "forbidden", _("Not allowed"), advice, with_menu=True)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was saved. Please go back, reload the page and try again. Cookies must be allowed.")
    return _answer(request, 403, "forbidden", _("This form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("Please check the address. If it is a table link, ask the organiser for the current one.")
    return _answer(request, 404, "not_found", _("There is nothing here"), advice, with_menu=True)


def too_large(request: HttpRequest) -> HttpResponse:
    advice = _("Nothing was saved. Please go back and send less at once, or a smaller file.")
    return _answer(request, 413, "too_large", _("That is too much at once"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outage_of(sys.exception()):
        return unavailable(request, outage)
    advice = _("Whatever was saved before is safe. If this happens again, tell whoever runs the site.")
    return _answer(request, 500, "server_error", _("Something went wrong"), advice)


def unavailable(request: HttpRequest, outage: Outage) -> HttpResponse:
    advice = _("Please try again in a moment. If it lasts, tell whoever runs the site.")
    response = _answer(request, 503, "unavailable", _("A short break"), f"{outage.sentence} {advice}")
    response["Retry-After"] = RETRY_SECONDS
    return response


def too_busy(request: HttpRequest) -> HttpResponse:
    advice = _("Many are asking at once, and the tables come first. Please try again in a minute.")
    response = _answer(request, 503, "unavailable", _("A short break"), advice)
    response["Retry-After"] = 60
    return response


def _answer(
    request: HttpRequest, status: int, code: str, title: str, advice: str, *, with_menu: bool = False
) -> HttpResponse:
    """The menu needs the database and the session, which most errors cannot count on."""
    if request.path.startswith("/api/"):
        return refusal(status, code, f"{title}. {advice}")
    context = {"status": status, "title": title, "advice": advice}
    if with_menu:
        page = render_to_string("errors/page.html", context, request)
    else:
        frame = {"site_settings": SiteSettings(), "LANGUAGE_CODE": get_language()}
        page = render_to_string("errors/bare.html", context | frame)
    return HttpResponse(page, status=status, headers={"Cache-Control": "no-store"})
