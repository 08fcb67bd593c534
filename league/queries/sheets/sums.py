"""The stored sums, as a replay of the deals gives them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from league.models import Sheet
from league.queries.sheets.record import Record
from league.rules.sheet import Game, Result, Status, StintResult

NO_GAME = Game(0, 0, 0, 0, 0, 0)


class Difference(NamedTuple):
    sheet: Sheet
    player_id: int | None
    field: str
    stored: Any
    recounted: Any


def stint_sums(stint: StintResult) -> dict[str, Any]:
    games = stint.games
    sums = Game._make(map(sum, zip(NO_GAME, *games, strict=True)))
    return {
        "games": len(games),
        "halves": sums.halves,
        "bonus_halves": sums.bonus_halves,
        "knocks": sums.knocks,
        "hosn": sums.hosn,
        "feuer": sums.feuer,
        "place": stint.place,
        "game_list": list(map(list, games)),
    }


def sums_by_stint(sheet: Sheet, result: Result) -> list[dict[str, Any]]:
    sums = [stint_sums(stint) for stint in result.stints]
    if sheet.stake_cents is not None:
        swimming = {seat.stint for seat in result.seats if seat.status is Status.SWIMMING}
        for index, own in enumerate(sums):
            own["won_swimming"] = own["place"] == 1 and index in swimming
    return sums


def sheet_sums(result: Result) -> dict[str, Any]:
    return {"deal_count": len(result.deals), "finished": result.finished}


def sheets_with_deals() -> Iterator[Sheet]:
    return Sheet.objects.with_season().filter(totals_only=False).iterator()


def differences_on(sheet: Sheet) -> list[Difference]:
    """Where the stored sums differ from a recount. Reads again if the sheet is written meanwhile."""
    deals = list(sheet.deals.exclude(number=None).order_by("number"))
    record = Record(sheet, list(sheet.stints.all()), deals)
    result = record.result()
    found = [
        Difference(sheet, None, field, getattr(sheet, field), value)
        for field, value in sheet_sums(result).items()
        if getattr(sheet, field) != value
    ]
    found += [
        Difference(sheet, None, "number", deal.number, number)
        for number, deal in enumerate(deals, start=1)
        if deal.number != number
    ]
    found += [
        Difference(sheet, stint.player_id, field, getattr(stint, field), value)
        for stint, recount in zip(record.stints, sums_by_stint(sheet, result), strict=True)
        for field, value in recount.items()
        if getattr(stint, field) != value
    ]
    if found and (newer := Sheet.objects.filter(pk=sheet.pk).exclude(revision=sheet.revision).first()):
        return differences_on(newer)
    return found


def differences() -> list[Difference]:
    return [difference for sheet in sheets_with_deals() for difference in differences_on(sheet)]
