import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from whitenoise.storage import CompressedStaticFilesStorage

from tracker.locking import folder_lock

_NEEDLESS_HEADERS = (
    "ETag",
    "Last-Modified",
    "Referrer-Policy",
    "Cross-Origin-Opener-Policy",
    "Access-Control-Allow-Origin",
)
_OUR_CODE = re.compile(r"league/(?!vendor/).*\.(js|css)")
# Safe without a parser, as long as no string runs over two lines. A test holds the scripts to that.
_LINE_OPENING = re.compile(rb"^[ \t]*(?://.*|/\*(?s:.*?)\*/)?", re.MULTILINE)


class LeanStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Leaves out our comment lines and indentation, which are 14 KB of the table page's first load."""

    def save(self, name: str, content: Any, max_length: int | None = None) -> str:
        if _OUR_CODE.fullmatch(Path(name).as_posix()):
            content = ContentFile(_LINE_OPENING.sub(b"", content.read()))
        return str(super().save(name, content, max_length))


def gather_static_files() -> None:
    """Once for each release, in place of the earlier release's files or of an unfinished run's."""
    root = Path(settings.STATIC_ROOT)
    finished = root / ".finished"
    with folder_lock("static"):
        if not finished.exists():
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, ignore_patterns=["*.map"], verbosity=0)
            finished.touch()


def lean_headers(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A file that never changes, and is no page, needs none of these. They are 10 KB of the table's page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "immutable" in response.get("Cache-Control", ""):
            for name in _NEEDLESS_HEADERS:
                del response[name]
        return response

    return middleware
