"""Checks a match day from another site, as closely as one that is entered here."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from league.basics.change_kinds import ChangeKind
from league.basics.names import same_key
from league.files.day_format import (
    MovedDay,
    MovedHands,
    MovedRound,
    MovedSeason,
    MovedSheet,
    MovedTable,
    damaged,
)
from league.files.problems import BadFile, within
from league.files.sheets import faults_as_played
from league.rules.cards import players_served
from league.rules.options import PRESETS, OptionError, Options
from league.rules.replay import Tally, tally_of
from league.rules.sheet import Entry, Setup, Span
from league.wording.rules import fault_sentence, option_error_sentence


def check_day(day: MovedDay) -> None:
    """Raises `BadFile`."""
    _require(bool(day.sheets), _("Nothing has been played on this match day yet."))
    players = [one.player for one in day.attendances] + [one.player for one in day.adjustments]
    players += [one.player for one in day.changes if one.player is not None]
    players += [stint.player for *_at, sheet in day.sheets for stint in sheet.stints]
    players += [player for one in day.rounds for table in one.tables for player in table.players]
    players += [drawn.player for one in day.rounds for drawn in one.lot_places]
    players += [payment.player for payment in day.fee_payments]
    players += [ruling.player for stage in day.stages for ruling in stage.rulings]
    _require(max(players, default=0) < len(day.players), damaged("players"))
    _require_distinct((one.player for one in day.attendances), "attendances")
    _require_distinct((one.number for one in day.rounds), "rounds")
    _require_distinct((sheet.public_id for *_at, sheet in day.sheets), "public_id")
    for round_ in day.rounds:
        _require_distinct((table.number for table in round_.tables), "tables")
        _require_distinct((player for table in round_.tables for player in table.players), "tables.players")
    _check_stages(day)
    for round_, table, sheet in day.sheets:
        with within(place_of(round_, table)):
            _check_seats(table, sheet)
            _check_deals(sheet, lambda index: day.players[index].name)
    _check_log(day)


def place_of(round_: MovedRound, table: MovedTable) -> str:
    labels = (
        _("Round %(number)s") % {"number": round_.number},
        _("Table %(number)s") % {"number": table.number},
    )
    return ", ".join(labels)


def options_of(sheet: MovedSheet) -> Options:
    """A list of past totals may have more games than any sheet has deals."""
    try:
        if not sheet.totals_only:
            return Options().changed(sheet.options)
        options, deals = Options().changed({**sheet.options, "deals": 1}), sheet.options.get("deals")
    except OptionError as error:
        raise BadFile(option_error_sentence(error)) from None
    return replace(options, deals=deals if isinstance(deals, int) and 0 < deals <= 9999 else 1)


def season_rules(settings: MovedSeason) -> Options:
    try:
        return Options().changed(settings.options)
    except OptionError as error:
        raise BadFile(option_error_sentence(error)) from None


def setup_of(sheet: MovedSheet) -> Setup:
    spans = tuple(Span(stint.seat, stint.first_deal, stint.last_deal) for stint in sheet.stints)
    return Setup(options_of(sheet), spans, sheet.first_dealer, sheet.ended_early)


def mapped(facts: Any, keys: Iterable[str], new_id: Callable[[int], int]) -> Any:
    """A copy of a log entry's `before` or `after`, with the ids under these keys replaced."""

    def copy(value: Any, holds_ids: bool) -> Any:
        if isinstance(value, dict):
            return {key: copy(inner, key in keys) for key, inner in value.items()}
        if isinstance(value, list):
            return [copy(inner, holds_ids) for inner in value]
        return new_id(value) if holds_ids and isinstance(value, int) else value

    return copy(facts, False)


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise BadFile(problem)


def _require_distinct(values: Iterable[object], where: str) -> None:
    _require(max(Counter(values).values(), default=1) == 1, damaged(where))


def _check_stages(day: MovedDay) -> None:
    numbers = [stage.number for stage in day.stages]
    _require(numbers == list(range(1, len(numbers) + 1)), damaged("stages"))
    _require(bool(numbers) == day.is_tournament, damaged("stages"))
    _require_distinct((same_key(stage.name) for stage in day.stages), "stages")
    named = {one.stage for one in day.rounds} | {one.stage for one in day.adjustments}
    _require(named <= {None, *numbers}, damaged("stage"))
    if day.settings:
        _require(day.settings.preset in PRESETS, damaged("preset"))
        served = players_served(season_rules(day.settings).deck)
        _require(all(stage.table_size <= served for stage in day.stages), damaged("table_size"))
    for stage in day.stages:
        _require_distinct((ruling.player for ruling in stage.rulings), "rulings")
    for round_ in day.rounds:
        _require(round_.settles != "stage" or round_.stage is not None, damaged("stage"))
        _require(not round_.lot_places or bool(round_.settles and not round_.tables), damaged("lot_places"))
        _require_distinct((drawn.player for drawn in round_.lot_places), "lot_places")
        if round_.settles:
            stints = [stint for table in round_.tables for sheet in table.sheets for stint in sheet.stints]
            adds_nothing = round_.seating == "free" and not any(stint.ranked for stint in stints)
            _require(adds_nothing, damaged("settles"))


def _check_seats(table: MovedTable, sheet: MovedSheet) -> None:
    stints = sheet.stints
    _require(sheet.preset in PRESETS, damaged("preset"))
    _require_distinct((stint.player for stint in stints), "stints")
    _require(sheet.voided or {stint.player for stint in stints} <= set(table.players), damaged("stints"))
    follow_on = all(
        later.seat == one.seat + 1
        or (later.seat == one.seat and one.last_deal is not None and one.last_deal < later.first_deal)
        for one, later in pairwise(stints)
    )
    _require(stints[0].seat == 0 and follow_on and sheet.first_dealer <= stints[-1].seat, damaged("seat"))
    options = options_of(sheet)
    starters = len({stint.seat for stint in stints if stint.first_deal == 1})
    _require(sheet.totals_only or starters <= options.max_players, damaged("max_players"))


def _check_deals(sheet: MovedSheet, name_of: Callable[[int], str]) -> None:
    played = [deal for deal in sheet.deals if deal.status == "played"]
    numbers = [deal.number for deal in sheet.deals if deal.number is not None]
    _require([deal.number for deal in played] == numbers == list(range(1, len(played) + 1)), damaged("deals"))
    _require_distinct((deal.client_id for deal in sheet.deals), "client_id")
    _require(not (sheet.totals_only and played), damaged("totals_only"))
    tally = tally_of(replace(setup_of(sheet), ended_early=False))
    for deal in sheet.deals:
        # Only a correction or a change of seats, which raise the epoch, can leave a deal out of step.
        strict = deal.status == "played" and not sheet.epoch
        if problems := list(_deal_problems(deal.entry, tally, strict=strict)):
            place = _("Deal %(number)s") % {"number": deal.number or "–"}
            raise BadFile(*(f"{place}: {one}" for one in problems))
        if deal.status == "played":
            tally.play(deal.entry)
    if sheet.totals_only:
        return
    tally.setup = setup_of(sheet)
    for stint, recount in zip(sheet.stints, tally.result().stints, strict=True):
        sums = (len(recount.games), sum(game.halves for game in recount.games))
        _require(sums == (stint.games, stint.halves), damaged(name_of(stint.player)))


def _deal_problems(entry: Entry, tally: Tally, *, strict: bool) -> Iterator[str]:
    _require(not isinstance(entry.knocker, int) or entry.knocker < len(entry.hands), damaged("knocker"))
    seats_in = [seat for seat, text in enumerate(entry.hands) if text or entry.payers is not None]
    for fault in tally.check(entry) if strict else faults_as_played(entry, tally, seats_in):
        # A deal that no longer counts may still have a column for a seat that was taken away.
        if strict or fault.case != "no_seat" or any(entry.hands[tally.seat_count :]):
            yield f"{fault_sentence(fault)} [{fault.code}]"


def _check_log(day: MovedDay) -> None:
    """Reverting a correction brings back the logged hands unchecked, so they are checked here."""
    sheets = {sheet.public_id: sheet for *_at, sheet in day.sheets}
    deals = {(sheet.public_id, deal.client_id) for sheet in sheets.values() for deal in sheet.deals}
    tallies = {public_id: tally_of(setup_of(sheet)) for public_id, sheet in sheets.items()}
    for index, change in enumerate(day.changes):
        where = damaged(f"changes.{index}")
        _require(change.sheet is None or change.sheet in sheets, where)
        _require(change.deal is None or (change.sheet, change.deal) in deals, where)
        _require(change.reverts is None or change.reverts < index, where)
        for side in (change.before, change.after):
            if side and "hands" in side and change.sheet and change.action != ChangeKind.RECORD_DEAL:
                try:
                    entry = MovedHands.model_validate(side).entry
                except ValidationError:
                    raise BadFile(where) from None
                _require(not any(_deal_problems(entry, tallies[change.sheet], strict=False)), where)
