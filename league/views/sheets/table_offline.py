"""What lets the table's page be installed, and opened without a network."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.queries.base.site import site_settings
from league.web.access import sheet_for_scorekeeper

SCRIPTS = Path(__file__).parents[2] / "static/league/table"
OTHER_PAGES = {"hand-fields.js", "resume.js", "watch.js", "worker.js"}
OTHER_FILES = (
    "copy.js",
    "old-browser.js",
    "site.css",
    "symbols.svg",
    "icon.svg",
    "table/pads.css",
    "table/table.css",
)
REGULARS_FILES = (
    "regulars.js",
    "regulars.css",
    "on-this-phone.js",
    "send-once.js",
    "live.js",
    "vendor/idiomorph.js",
)
FELT = "#14452f"


def page_modules() -> list[str]:
    """Named in the page, so that a slow network fetches them side by side and not import by import."""
    return [static(f"league/table/{name}") for name in _module_names()]


@cache
def _module_names() -> list[str]:
    return sorted({path.relative_to(SCRIPTS).as_posix() for path in SCRIPTS.rglob("*.js")} - OTHER_PAGES)


def with_release(response: HttpResponse) -> HttpResponse:
    """By this the worker tells a page of ours from a Wi-Fi's sign-in page, and from another release's."""
    response["Hosnobe-Release"] = settings.RELEASE
    return response


@require_safe
@gzip_page
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    return _worker("table", reverse("table_resume"), ["table/resume.js"])


@require_safe
@gzip_page
@cache_control(no_cache=True)
def regulars_worker(request: HttpRequest) -> HttpResponse:
    return _worker("regulars", reverse("found_regulars"), REGULARS_FILES)


def _worker(name: str, start: str, own_files: Sequence[str]) -> HttpResponse:
    """Not a static file: a worker's address must stay the same, and lie above the pages that it serves."""
    files = [*page_modules(), *(static(f"league/{file}") for file in (*OTHER_FILES, *own_files))]
    setup = {"name": name, "release": settings.RELEASE, "start": start, "files": files}
    script = f"const SETUP = {json.dumps(setup)};\n{(SCRIPTS / 'worker.js').read_text(encoding='utf-8')}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
@gzip_page
def resume(request: HttpRequest) -> HttpResponse:
    return with_release(render(request, "table/resume.html"))


@require_safe
@cache_control(private=True, no_cache=True)
def manifest(request: HttpRequest, key: str) -> JsonResponse:
    """The start address has the key, because an iPhone gives an installed app a storage of its own."""
    start = reverse("table_resume")
    app = {
        "id": start,
        "name": site_settings().name,
        "start_url": f"{start}#{sheet_for_scorekeeper(key).key}",
        "scope": reverse("home"),
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": [
            {"src": static(f"league/table/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")
