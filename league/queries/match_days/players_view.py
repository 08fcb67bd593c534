"""What each player's phone shows of the evening. The whole hall shares one answer, so it stays quick."""

from typing import Any

from django.utils.crypto import constant_time_compare, salted_hmac

from league.basics.amounts import amount_text
from league.basics.dates import evening_date
from league.models import MatchDay
from league.queries.base.evening import Evening, evening_of
from league.queries.base.visibility import shows_results
from league.queries.match_days.hall_seats import seat_list
from league.queries.results.outlook import Contest
from league.queries.results.payout import payout_of
from league.rules.halves import as_text


def hall_key(day: MatchDay) -> str:
    """In the projector's QR code. With it a phone sees what the hall sees, and the public may not."""
    return salted_hmac("hall", f"{day.season_id} {day.pk}", algorithm="sha256").hexdigest()[:16]


def players_view(contest: Contest, key: str) -> dict[str, Any]:
    """`players` is by id. Each has a `name`, and whichever of the other facts are known."""
    count = contest.count
    players: dict[int, dict[str, Any]] = {row.score.player: {"name": row.name} for row in count.standings}
    for row in count.standings:
        if row.score.rank:
            players[row.score.player].update(rank=row.score.rank, points=as_text(row.score.halves))
    view = {"season": count.season.name, "players": players, **_gaps(contest, players)}
    days = count.days.every
    in_hall = next((day for day in days if constant_time_compare(key, hall_key(day))), None) if key else None
    tonight = [day for day in days if day.date == evening_date()]
    day = in_hall if in_hall in tonight or not tonight else tonight[-1]
    if day and (day is in_hall or shows_results(day, public=True)):
        evening = evening_of(day)
        view |= _seats(evening, players) if day in tonight else {}
        if day is in_hall and shows_results(day, public=True) and evening.results_are_in:
            _add_prizes(day, players)
    return view | {"held": bool(count.days.held)}


def _gaps(contest: Contest, players: dict[int, dict[str, Any]]) -> dict[str, Any]:
    """`behind` is the gap to the next rank, and `short` to the widest goal, unless it is `reached`."""
    scores, goal = contest.scores, next(reversed(contest.goals), None)
    line = scores[goal.ranks - 1].halves if goal and len(scores) > goal.ranks else None
    better = level = None
    for score in scores:
        if level is None or score.rank != level.rank:
            better, level = level, score
        own = players.get(score.player, {})
        if better:
            own.update(behind=as_text(better.halves - score.halves), next=better.rank)
        if goal and line is not None:
            own.update(
                {"reached": True}
                if (score.rank or 0) <= goal.ranks
                else {"short": as_text(line - score.halves)}
            )
    return {"goal": goal and goal.name}


def _seats(evening: Evening, players: dict[int, dict[str, Any]]) -> dict[str, Any]:
    shown = evening.seats_to_show
    if shown is None or shown.round.closed:
        return {}
    for player, seat in seat_list(shown):
        if not player.is_guest:
            own = players.setdefault(player.pk, {"name": player.public_name})
            own.update({"table": seat.table, "seat": seat.seat} if seat else {"sits_out": True})
    return {"round": str(shown.round)}


def _add_prizes(day: MatchDay, players: dict[int, dict[str, Any]]) -> None:
    for win in payout_of(day, public=True).wins:
        won = [
            amount_text(win.award.cents_each, day.currency) if win.award.cents_each else "",
            *win.award.things,
        ]
        for row in win.winners:
            prizes = players.get(row.score.player, {}).setdefault("prizes", [])
            prizes.append(f"{win.title}: {', '.join(filter(None, won))}")
