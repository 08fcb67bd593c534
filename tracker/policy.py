"""What every answer tells browsers, caches and search engines."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
NEVER_LISTED = ("/t/", "/w/", "/c/", "/s/", "/organise/", "/accounts/", "/admin/", "/api/")


def policy_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A view lets other sites frame it with Django's `xframe_options_exempt`."""

    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        may_be_framed = getattr(response, "xframe_options_exempt", False)
        response["Content-Security-Policy"] = POLICY if may_be_framed else f"{POLICY}; frame-ancestors 'none'"
        is_private = request.path.startswith(NEVER_LISTED)
        if is_private:
            response.setdefault("Cache-Control", "private, no-cache")
        # A public page follows the site's choice in its own markup, which costs no query when it is cached.
        if is_private or not response.get("Content-Type", "text/html").startswith("text/html"):
            response["X-Robots-Tag"] = "noindex"
        return response

    return add_policy
