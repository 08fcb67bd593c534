"""Any run of seating changes between deals leaves a sheet that is whole and can be finished."""

from contextlib import suppress
from random import Random

import pytest

from league.actions.match_days.seat_reverting import take_back_seats
from league.actions.match_days.seating import leave_table, reinstate, seat_latecomer, substitute
from league.actions.match_days.swaps import swap_players
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.queries.results.log import SEAT_CHANGES
from league.queries.sheets.record import current_record
from league.queries.sheets.sums import differences
from league.rules.options import options_for
from tests.factories import PlayerFactory, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of

pytestmark = pytest.mark.django_db

SEEDS = range(3)
VALUES = ["30", "29", "28", "27", "26", "25", "24", "20", "19"]


def play_a_deal(sheet):
    tally = current_record(sheet).tally()
    seats_in = tally.seats_in()
    if not tally.finished:
        hands = [VALUES[seat] if seat in seats_in else "" for seat in range(tally.seat_count)]
        hands[seats_in[0]] += "*"
        play(sheet, ", ".join(hands))


def take_back_at_random(sheet, random):
    if changes := list(sheet.changes.filter(action__in=SEAT_CHANGES)):
        take_back_seats(change=random.choice(changes), not_begun=True, by=COMMAND)


def change_at_random(sheet, players, random):
    one, other = random.choice(seated(sheet)), random.choice(players)
    when = {"sheet": sheet, "from_deal": random.choice([None, None, *range(1, 7)]), "by": COMMAND}
    random.choice(
        [
            lambda: seat_latecomer(player=other, beyond_limit=True, **when),
            lambda: substitute(leaving=one, player=other, **when),
            lambda: leave_table(player=one, **when),
            lambda: reinstate(sheet=sheet, player=one, by=COMMAND),
            lambda: take_back_at_random(sheet, random),
            lambda: swap_players(round_=sheet.table.round, one=one, other=other, not_begun=True, by=COMMAND),
        ]
    )()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", ["bezirkswertung", "hosn-obe"])
def test_sheet_stays_whole_under_random_changes(preset, seed):
    random, options = Random(seed), options_for(preset, {"tokens": 1}).as_json()
    day, players = evening(5, deals_per_round=6, season__preset=preset, season__options=options)
    players += PlayerFactory.create_batch(6)
    (sheet,) = sheets_of(draw(day))

    while not current_record(sheet).sheet.finished:
        for _ in range(5):
            with suppress(Refused):
                change_at_random(sheet, players, random)
        play_a_deal(sheet)

    record = current_record(sheet)
    assert differences() == []
    assert [(deal.ignored, deal.counted) for deal in record.result().deals] == [((), True)] * len(
        record.deals
    )
    assert {stint.seat for stint in record.stints} == set(range(record.setup.seat_count))
    for number in range(1, len(record.deals) + 1):
        seats = [stint.seat for stint in record.stints if stint.span.covers(number)]
        assert len(seats) == len(set(seats))
    assert set(seated(sheet)) <= {placement.player for placement in sheet.table.placements.all()}
