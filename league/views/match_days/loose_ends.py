"""Tells the organiser where the check-in list and the sheets have come to differ."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from league.models import Stint


def warn_of_seats(request: HttpRequest, stints: Iterable[Stint]) -> None:
    still = _("%(name)s still has a seat at %(place)s. Change the seats there.")
    for stint in stints:
        messages.warning(request, still % _facts(stint))


def warn_of_ranking(request: HttpRequest, stints: Iterable[Stint]) -> None:
    for stint in stints:
        if stint.ranked:
            differs = _("At %(place)s, %(name)s is still ranked. You can change that in the list below.")
        else:
            differs = _("At %(place)s, %(name)s is still a filler. You can change that in the list below.")
        messages.warning(request, differs % _facts(stint))


def _facts(stint: Stint) -> dict[str, object]:
    table = stint.sheet.table
    return {"name": stint.player, "place": f"{table.round}, {table}" if table else stint.sheet}
