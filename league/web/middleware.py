from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from league.basics.refusals import Removed
from league.web.access import SignInRequired


class AccessMiddleware(MiddlewareMixin):
    """Answers the refusals of `league.web.access` that have a way forward."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, SignInRequired):
            return redirect_to_login(request.get_full_path())
        if isinstance(exception, Removed):
            # No redirect: on a 404, a page that polls loads itself again, and so shows this.
            page = render(request, "errors/removed.html", {"sentence": exception}, status=404)
            add_never_cache_headers(page)
            return page
        return None
