"""What a change of seats means for each player, in names and games."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _

from league.basics.change_kinds import ChangeKind
from league.models import Change
from league.queries.sheets.seats import Whereabouts, logged_whereabouts
from league.rules.sheet import Span


def seat_sentences(change: Change, names: Mapping[int, str]) -> list[str]:
    """Empty for an entry that is about something else."""
    if change.action == ChangeKind.SWAP_PLAYERS:
        return [_new_place(names[one["player"]], one) for one in (change.after or {}).get("places", ())]
    before, after = logged_whereabouts(change.before), logged_whereabouts(change.after)
    games = [
        text % _facts(names[pk], now) for pk, now in after.items() for text in _games(change, before[pk], now)
    ]
    here, gone = _("%(name)s is listed as present."), _("%(name)s is checked out, and is not drawn again.")
    presence = [
        (here if now.present else gone) % {"name": names[pk]}
        for pk, now in after.items()
        if now.present != before[pk].present
    ]
    return games + presence


def _games(change: Change, was: Whereabouts, now: Whereabouts) -> Iterator[str]:
    if now.span is None:
        if was.span:
            yield _("%(name)s is taken off the sheet and keeps no deal.")
        elif now.placed != was.placed:
            yield (
                _("%(name)s joins the next game at this table.")
                if now.placed
                else _("%(name)s no longer waits for the next game.")
            )
    elif was.span and was.span.seat != now.span.seat:
        yield _("%(name)s now has seat %(seat)s.")
    elif change.action == ChangeKind.REINSTATE:
        yield _("%(name)s plays again in seat %(seat)s, and gets nothing for the deals missed.")
    elif change.action == ChangeKind.SEAT_LATECOMER and was.span is None:
        yield _("%(name)s plays from deal %(first)s in seat %(seat)s.")
    elif was.span != now.span:
        yield _span_sentence(now.span, was.span, tokens=bool(change.sheet and change.sheet.rules.has_tokens))


def _span_sentence(span: Span, was: Span | None, *, tokens: bool) -> str:
    if span.last_deal is None or (was and was.first_deal != span.first_deal):
        return _("%(name)s plays from deal %(first)s.")
    if span.last_deal < span.first_deal:
        return _("%(name)s keeps no deal, and seat %(seat)s stays empty.")
    if tokens or was is None or was.last_deal is not None:
        return _("%(name)s plays up to and including deal %(last)s.")
    if span.last_deal == span.first_deal:
        return _("%(name)s keeps deal %(first)s.")
    return _("%(name)s keeps deals %(first)s to %(last)s.")


def _facts(name: str, now: Whereabouts) -> dict[str, Any]:
    seat, first, last = now.span or Span(0)
    return {"name": name, "seat": seat + 1, "first": first, "last": last}


def _new_place(name: str, place: Mapping[str, Any]) -> str:
    if place["table"] is None:
        return _("%(name)s sits this round out.") % {"name": name}
    plays = _("%(name)s plays from deal %(first)s at table %(table)s, seat %(seat)s.")
    return plays % {
        "name": name,
        "first": place["first_deal"],
        "table": place["table"],
        "seat": place["seat"] + 1,
    }
