"""A sheet with its deals replayed, and its state for the API."""

import hashlib
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from django.conf import settings
from django.db import connection

from league.models import Deal, Sheet, Stint
from league.queries.site import current_revision
from league.rules.halves import as_number
from league.rules.replay import Tally, tally_of
from league.rules.sheet import Result, Setup
from league.rules.state import state_of


@dataclass
class Record:
    """All that is stored of one sheet. `stints` are in the order of the result's."""

    sheet: Sheet
    stints: list[Stint]
    deals: list[Deal]

    @property
    def setup(self) -> Setup:
        spans = tuple(stint.span for stint in self.stints)
        return Setup(self.sheet.rules, spans, self.sheet.first_dealer, self.sheet.ended_early)

    @property
    def last_deal_id(self) -> str | None:
        return self.deals[-1].client_id if self.deals else None

    def tally(self) -> Tally:
        return tally_of(self.setup, (deal.entry for deal in self.deals))

    def result(self) -> Result:
        return self.tally().result()


def record_of(sheet: Sheet) -> Record:
    stints = list(sheet.stints.select_related("player").defer("game_list"))
    return Record(sheet, stints, list(sheet.deals.exclude(number=None).order_by("number")))


def current_record(sheet: Sheet) -> Record:
    """Reads the sheet's own row again too, as an action must once it holds the lock."""
    return record_of(Sheet.objects.with_season().get(pk=sheet.pk))


def state_version(key_field: Literal["key", "watch_key"], key: str) -> str:
    """Changes whenever the state does, and needs no replay. Read it before the state. Empty without a sheet.

    The site's revision would not do, because in a full hall it changes between any two polls.
    """
    with connection.cursor() as cursor:
        cursor.execute(_version_sql(key_field), [key])
        rows = cursor.fetchall()
    facts = ascii((settings.RELEASE, current_revision().history, rows))
    return hashlib.blake2s(facts.encode(), digest_size=16).hexdigest() if rows else ""


@cache
def _version_sql(key_field: str) -> str:
    """Built once, because that takes far longer than running it, and a hall polls all the time."""
    own = ("revision", "epoch", "locked", "confirmed_at", "voided", "watch_key")
    # What can change without a write to the sheet.
    season = [f"table__round__match_day__season__{field}" for field in ("slug", "closed")]
    names = [f"stints__player__{field}" for field in ("name", "addition", "short_name")]
    sheet = Sheet.objects.filter(**{key_field: "the only parameter"}).order_by("stints__id")
    return sheet.values_list(*own, *season, *names).query.sql_with_params()[0]


def sheet_state(record: Record, *, public: bool = False, result: Result | None = None) -> dict[str, Any]:
    """The state of the API. A public one has public names, and no key of any kind."""
    sheet = record.sheet
    names = [stint.player.public_name if public else stint.player.full_name for stint in record.stints]
    state = state_of(result or record.result(), names)
    for deal, deal_state in zip(record.deals, state["deals"], strict=True):
        deal_state.update(id=deal.client_id, corrected=deal.corrected)
    if sheet.totals_only:
        state.update(finished=True, dealer=None)
        for stint, stint_state in zip(record.stints, state["stints"], strict=True):
            stint_state.update(games=stint.games, points=as_number(stint.halves), place=stint.place)
            state["players"][stint.seat].update(points=as_number(stint.halves), place=stint.place)
    return {
        "sheet": str(sheet.public_id),
        "revision": sheet.revision,
        "epoch": sheet.epoch,
        "locked": sheet.is_locked,
        "confirmed": sheet.confirmed_at is not None,
        "voided": sheet.voided,
        "totals_only": sheet.totals_only,
        "rules": sheet.preset,
        "season": sheet.season.slug if sheet.season else None,
        **state,
        **({} if public else {"watch_key": sheet.watch_key, "history": current_revision().history}),
    }
