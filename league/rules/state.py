"""A replayed sheet in the shape that the API and `score --json` print."""

from collections.abc import Sequence
from typing import Any

from league.rules.halves import as_number
from league.rules.sheet import DealResult, Result


def state_of(result: Result, names: Sequence[str], left_out: int = 0) -> dict[str, Any]:
    """`names` has one name for each stint. So many of the first deals are `left_out`."""
    setup = result.setup
    stints: list[dict[str, Any]] = [
        {
            "name": name,
            "seat": span.seat,
            "first_deal": span.first_deal,
            "last_deal": span.last_deal,
            "games": len(stint.games),
            "points": None if stint.halves is None else as_number(stint.halves),
            "place": stint.place,
        }
        for name, span, stint in zip(names, setup.spans, result.stints, strict=True)
    ]
    players = [
        {
            "name": names[seat.stint],
            "status": seat.status.value,
            "tokens": seat.tokens,
            "points": stints[seat.stint]["points"],
            "place": stints[seat.stint]["place"],
        }
        for seat in result.seats
    ]
    return {
        "options": setup.options.as_json(),
        "finished": result.finished,
        "ended_early": setup.ended_early,
        "first_dealer": setup.first_dealer,
        "dealer": result.dealer,
        "players": players,
        "stints": stints,
        "deals": [_deal_state(deal) for deal in result.deals[left_out:]],
    }


def _deal_state(deal: DealResult) -> dict[str, Any]:
    entry = deal.entry
    return {
        "number": deal.number,
        "hands": [*entry.hands, *[None] * (len(deal.hands) - len(entry.hands))],
        "values": [hand and as_number(hand.halves) for hand in deal.hands],
        "kinds": [hand and hand.kind.value for hand in deal.hands],
        "knocker": entry.knocker,
        "payers": None if entry.payers is None else list(entry.payers),
        **({} if entry.places is None else {"places": list(entry.places)}),
        "paid": list(deal.paid),
        "bonus": as_number(deal.bonus_halves),
        "dealer": deal.dealer,
        "counted": deal.counted,
        "ignored": list(deal.ignored),
        "absent": list(deal.absent),
    }
