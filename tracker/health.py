import secrets

from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tracker.outages import Outage, outage_of

# More than saving a deal writes.
PROBE_BYTES = 64 * 1024


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only a write shows whether a deal could be saved. It goes to an expired session, which nobody reads."""
    try:
        Session("healthz", secrets.token_hex(PROBE_BYTES // 2), timezone.now()).save()
    except Error as error:
        outage = outage_of(error) or Outage.UNREACHABLE
        return JsonResponse({"status": outage, "message": outage.sentence}, status=503)
    return JsonResponse({"status": "ok"})
