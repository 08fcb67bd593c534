import pytest

from league.actions.match_days.closing import (
    StillOpen,
    close_round,
    lock_sheet,
    reopen_round,
    unlock_sheet,
)
from league.actions.match_days.totals import Total, enter_totals
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.basics.refusals import Locked, Refused
from league.basics.signals import round_closed
from league.models import Change, Round, Season, Sheet
from league.queries.match_days.attention import unconfirmed_tables
from tests.factories import SeasonFactory, play
from tests.match_days.hall import DEAL, hall, play_out

pytestmark = pytest.mark.django_db


def locks():
    return list(Sheet.objects.in_order_of_play().values_list("locked", flat=True))


def test_close_round_stops_for_a_table_that_has_not_confirmed():
    _, (done, finished) = hall()
    play_out(done)
    play(finished, DEAL, DEAL)

    with pytest.raises(StillOpen):
        close_round(round=done.table.round, by=COMMAND)

    assert ([one.sheet for one in unconfirmed_tables(done.table.round)], locks()) == (
        [finished],
        [True, False],
    )


def test_close_round_anyway_locks_every_sheet_and_raises_its_revision():
    _, (slow, _other) = hall()

    close_round(round=slow.table.round, anyway=True, by=COMMAND)

    assert set(Sheet.objects.values_list("locked", "revision")) == {(True, Change.objects.last().revision)}
    with pytest.raises(Locked):
        play(slow, DEAL)


def test_close_round_twice_asks_for_one_backup(django_capture_on_commit_callbacks):
    _, (sheet,) = hall(tables=1)
    heard = []

    def listen(sender, **_):
        heard.append(sender)

    round_closed.connect(listen)
    with django_capture_on_commit_callbacks() as callbacks:
        close_round(round=sheet.table.round, anyway=True, by=COMMAND)
        close_round(round=sheet.table.round, anyway=True, by=COMMAND)
    assert heard == []
    for callback in callbacks:
        callback()

    assert heard == [Round]


def test_reopen_round_takes_late_deals_but_leaves_confirmed_and_paper_sheets_locked():
    _, (done, paper, slow) = hall(tables=3)
    play_out(done)
    enter_totals(
        sheet=paper, totals={stint.player_id: Total(2, 80) for stint in paper.stints.all()}, by=COMMAND
    )
    close_round(round=slow.table.round, anyway=True, by=COMMAND)

    reopen_round(round=slow.table.round, by=COMMAND)
    play(slow, DEAL)

    assert (locks(), slow.deal_count, Round.objects.get().closed) == ([True, True, False], 1, False)


def test_unconfirmed_tables_skip_a_token_game_that_had_its_rematch():
    _, (first,) = hall(tables=1, season=SeasonFactory(preset="hosn-obe"))
    play(first, DEAL)
    record_event(sheet=first, event=Event.END, by=COMMAND)
    rematch = start_rematch(sheet=first, by=COMMAND)

    assert [one.sheet for one in unconfirmed_tables(first.table.round)] == [rematch]


def test_unlock_sheet_opens_only_that_sheet_of_a_closed_round():
    _, (slow, _other) = hall()
    close_round(round=slow.table.round, anyway=True, by=COMMAND)

    unlock_sheet(sheet=slow, by=COMMAND)
    play(slow, DEAL)
    assert locks() == [False, True]

    lock_sheet(sheet=slow, by=COMMAND)
    assert locks() == [True, True]


def test_unlock_sheet_after_confirming_needs_a_reason():
    _, (sheet,) = hall(tables=1)
    play_out(sheet)

    with pytest.raises(Refused):
        unlock_sheet(sheet=sheet, by=COMMAND)
    unlock_sheet(sheet=sheet, reason="zu früh bestätigt", by=COMMAND)

    sheet.refresh_from_db()
    assert (sheet.locked, sheet.confirmed_at, sheet.changes.last().reason) == (
        False,
        None,
        "zu früh bestätigt",
    )


def test_closing_actions_refuse_in_a_closed_season():
    _, (sheet,) = hall(tables=1)
    Season.objects.update(closed=True)

    for action in (close_round, reopen_round):
        with pytest.raises(Locked):
            action(round=sheet.table.round, by=COMMAND)
    for action in (lock_sheet, unlock_sheet):
        with pytest.raises(Locked):
            action(sheet=sheet, by=COMMAND)
