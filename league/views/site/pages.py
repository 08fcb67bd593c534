"""The site's own pages: its settings, imprint and privacy notice."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.actions.site import change_site
from league.basics.refusals import OutOfStep, Refused
from league.forms.site import SiteForm
from league.queries.base.site import site_settings
from league.views.base.organising import form_page
from league.web.access import actor, require_admin

# Pages with names stay open to crawlers, which could not read their `noindex` otherwise.
ROBOTS = (
    "User-agent: *\nDisallow: /accounts/\nDisallow: /admin/\nDisallow: /language/\nDisallow: /organise/\n"
)


@form_page
def edit_site(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    form = SiteForm(request.POST if request.method == "POST" else None, instance=site_settings())
    if form.is_valid():
        try:
            change_site(**form.cleaned_data, by=actor(request))
        except Refused as refusal:
            form.add_error(None if isinstance(refusal, OutOfStep) else "name", str(refusal))
        else:
            messages.success(request, _("Saved."))
            return redirect("site_settings")
    return render(request, "accounts/site_settings.html", {"form": form})


@require_safe
def imprint(request: HttpRequest) -> HttpResponse:
    return render(request, "public/imprint.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "public/privacy.html")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(ROBOTS, content_type="text/plain")
