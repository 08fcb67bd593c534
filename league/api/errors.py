"""Every refusal has one shape: `{"errors": [{"code", "seat", "message"}]}`."""

from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from league.actions.sheets.steps import StepRefused
from league.basics.refusals import DealRefused, Locked, Refused
from league.rules.options import OptionError
from league.web.access import SignInRequired
from league.web.throttle import Throttled
from league.wording.rules import option_error_sentence


def error(code: str, message: str, seat: int | None = None) -> dict[str, Any]:
    return {"code": code, "seat": seat, "message": message}


def refusal(status: int, code: str, message: str) -> JsonResponse:
    return JsonResponse({"errors": [error(code, message)]}, status=status)


def install(api: NinjaAPI) -> None:
    kinds = (Refused, OptionError, ValidationError, HttpError, Http404, PermissionDenied, RequestDataTooBig)
    for kind in kinds:
        api.add_exception_handler(kind, _answer)


def _reasons(problem: Refused) -> list[dict[str, Any]]:
    if isinstance(problem, DealRefused):
        said = zip(problem.faults, problem.sentences, strict=True)
        return [error(fault.code, sentence, fault.seat) for fault, sentence in said]
    return [error("refused", str(problem))]


def _answer(request: HttpRequest, problem: Any) -> HttpResponse:
    match problem:
        case StepRefused():
            errors = [{**found, "step": problem.step.id} for found in _reasons(problem.refusal)]
            return JsonResponse({"errors": errors}, status=422)
        case Locked():
            return refusal(423, "locked", str(problem))
        case Throttled():
            return refusal(429, "throttled", str(problem))
        case Refused():
            return JsonResponse({"errors": _reasons(problem)}, status=422)
        case OptionError():
            return refusal(422, "invalid_option", option_error_sentence(problem))
        case ValidationError():
            errors = [
                error("malformed", f"{'.'.join(map(str, found['loc']))}: {found['msg']}")
                for found in problem.errors[:20]
            ]
            return JsonResponse({"errors": errors}, status=422)
        case Http404():
            return refusal(404, "not_found", _("There is nothing at this address."))
        case SignInRequired() | HttpError(status_code=401):
            return refusal(401, "sign_in", _("Please sign in first."))
        case PermissionDenied() | HttpError(status_code=403):
            return refusal(403, "forbidden", _("You may not do this, or the CSRF token is missing."))
        case RequestDataTooBig():
            return refusal(413, "too_large", _("The request is too large."))
        case HttpError(status_code=400):
            return refusal(400, "malformed", _("The request is not valid JSON."))
        case _:
            return refusal(problem.status_code, "refused", str(problem))
