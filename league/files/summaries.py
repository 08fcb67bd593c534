"""One line about each part of an import, for the preview and for the terminal."""

from collections.abc import Iterable

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.files.parts import DayPart, Part, SheetPart, TotalsPart
from league.rules.halves import as_text

_FIRST_FEW = 7


def summary_of(part: Part) -> str:
    count = len(part.people)
    players = ngettext("%(count)s player", "%(count)s players", count) % {"count": count}
    if isinstance(part, SheetPart):
        result = part.sheet.result
        deals = ngettext("%(count)s deal", "%(count)s deals", len(result.deals)) % {
            "count": len(result.deals)
        }
        points = zip(part.sheet.names, (stint.halves for stint in result.stints), strict=True)
        return f"{deals}: {_best_first(points)}"
    if isinstance(part, TotalsPart):
        points = zip((one.full_name for one in part.people), (one.halves for one in part.lines), strict=True)
        return _("Totals") + f", {players}: {_best_first(points)}"
    if isinstance(part, DayPart):
        day, count = part.day, len(part.day.sheets)
        sheets = ngettext("%(count)s sheet", "%(count)s sheets", count) % {"count": count}
        about = [
            _("Match day") + " " + date_format(day.date, "SHORT_DATE_FORMAT"),
            day.venue,
            f"{day.season}",
        ]
        return f"{', '.join(filter(None, about))}: {players}, {sheets}"
    return _("Player list") + f": {players}"


def _best_first(points: Iterable[tuple[str, int | None]]) -> str:
    ranked = sorted(points, key=lambda line: -(line[1] or 0))
    shown = [name if halves is None else f"{name} {as_text(halves)}" for name, halves in ranked[:_FIRST_FEW]]
    return ", ".join(shown) + (" …" if len(ranked) > _FIRST_FEW else "")
