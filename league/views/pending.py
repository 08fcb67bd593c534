from django.http import Http404, HttpRequest, HttpResponse


def pending(request: HttpRequest, **parts: object) -> HttpResponse:
    """Holds the name of a route whose page is not built."""
    raise Http404
