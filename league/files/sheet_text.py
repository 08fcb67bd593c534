"""A sheet's result for the terminal."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.basics.names import one_full_stop
from league.rules.halves import as_text
from league.rules.ranking import unranked_last
from league.rules.sheet import Result, Status


def result_text(result: Result, names: Sequence[str]) -> str:
    has_tokens = result.setup.options.has_tokens
    rows = [[_("Rank"), _("Player"), _("Tokens") if has_tokens else _("Games"), _("Points")]]
    # Without a place, one is still in a token game, or has not yet played for points.
    order = [(stint.place or 0) if has_tokens else unranked_last(stint.place) for stint in result.stints]
    for index in sorted(range(len(names)), key=order.__getitem__):
        stint = result.stints[index]
        rows.append(
            [
                f"{stint.place}." if stint.place else "",
                names[index],
                _tokens(result, index) if has_tokens else str(len(stint.games)),
                "" if stint.halves is None else as_text(stint.halves),
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        f"{place:>{widths[0]}}  {name:<{widths[1]}}  {middle:>{widths[2]}}  {points:>{widths[3]}}".rstrip()
        for place, name, middle, points in rows
    ]
    return "\n".join([one_full_stop(_progress(result, names)), "", *lines])


def _progress(result: Result, names: Sequence[str]) -> str:
    count = len(result.deals)
    played = ngettext("%(count)s deal", "%(count)s deals", count) % {"count": count}
    if result.finished:
        winners = [name for name, stint in zip(names, result.stints, strict=True) if stint.place == 1]
        return _("Finished: %(played)s. First place: %(names)s.") % {
            "played": played,
            "names": ", ".join(winners),
        }
    dealer = "–" if result.dealer is None else names[result.seats[result.dealer].stint]
    return _("Not finished: %(played)s so far. %(name)s deals next.") % {"played": played, "name": dealer}


def _tokens(result: Result, index: int) -> str:
    seat = result.seats[result.setup.spans[index].seat]
    if seat.stint != index:
        return _("replaced")
    return {Status.SWIMMING: _("swimming"), Status.OUT: _("out")}.get(seat.status, str(seat.tokens))
