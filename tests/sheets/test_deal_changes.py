import pytest

from league.actions.corrections.reverting import revert_change
from league.actions.sheets.correcting import Origin, Overtaken
from league.actions.sheets.deal_changes import correct_deal, insert_deal, move_hand, note_deal, void_deal
from league.actions.sheets.deals import undo_deal
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.sums import store_sheet
from league.actions.writing import COMMAND, TABLE_LINK, writing
from league.basics.refusals import DealRefused, Locked, Refused
from league.models import Season, Stint
from league.queries.results.standings import season_standings
from league.queries.sheets.record import current_record
from league.queries.sheets.sums import differences
from league.rules.sheet import Entry
from tests.factories import FIVE, PlayerFactory, SeasonFactory, entry, friendly_sheet, play, season_sheet

pytestmark = pytest.mark.django_db

WHY = {"reason": "Vertippt", "by": COMMAND}
ROWS = ("20*, 19, 18, 17, 16", "24, 25*, 26, 27, 28", "8, 9, 10*, 15, 30")
FORGOTTEN = "30, 29*, 28, 27, 26"


@pytest.fixture
def sheet():
    return season_sheet(SeasonFactory(), *ROWS)


@pytest.fixture(autouse=True)
def sums_equal_a_recount(db):
    yield
    assert differences() == []


def deal_of(sheet, number):
    return sheet.deals.get(number=number)


def entries(sheet):
    return [deal.entry for deal in current_record(sheet).deals]


def rows(*lines):
    return [entry(line) for line in lines]


def spans(sheet, seat):
    return list(sheet.stints.filter(seat=seat).values_list("first_deal", "last_deal"))


def points(season):
    return {row.name: row.score.halves / 2 for row in season_standings(season, public=True)}


def substitute(sheet, *, seat, first_deal):
    with writing(COMMAND) as write:
        sheet.stints.filter(seat=seat, last_deal=None).update(last_deal=first_deal - 1)
        Stint.objects.create(sheet=sheet, seat=seat, player=PlayerFactory(), first_deal=first_deal)
        store_sheet(write, current_record(sheet))


def test_correct_deal_moves_the_standings_and_keeps_the_old_version(sheet):
    change = correct_deal(deal=deal_of(sheet, 1), entry=entry("20, 29*, 18, 17, 16"), **WHY)

    sheet.refresh_from_db()
    assert points(sheet.season) == {"Anna": 52, "Bert": 65, "Cilli": 55, "Dora": 59, "Emil": 74}
    assert (change.reason, change.season, sheet.epoch) == ("Vertippt", sheet.season, 1)
    assert change.before == {
        "number": 1,
        "hands": ["20", "19", "18", "17", "16"],
        "knocker": 0,
        "payers": None,
    }
    assert change.after == {
        "number": 1,
        "hands": ["20", "29", "18", "17", "16"],
        "knocker": 1,
        "payers": None,
    }
    assert deal_of(sheet, 1).corrected


@pytest.mark.parametrize(
    ("row", "faults"),
    [
        ("20*, 23, 18, , 16", [("missing_hand", 3), ("impossible_value", 1)]),
        ("20, 19, 18, 17, 16", [("knocker_missing", None)]),
        ("HA HK H9*, HA SK S9, 18, 17, 16", [("duplicate_card", 1)]),
    ],
)
def test_correct_deal_passes_the_checks_of_the_table(sheet, row, faults):
    with pytest.raises(DealRefused) as refusal:
        correct_deal(deal=deal_of(sheet, 1), entry=entry(row), **WHY)

    assert [(fault.code, fault.seat) for fault in refusal.value.faults] == faults
    assert entries(sheet) == rows(*ROWS)


@pytest.mark.parametrize(("row", "reason"), [(ROWS[0], "Vertippt"), (FORGOTTEN, "  "), (FORGOTTEN, "a\0b")])
def test_correct_deal_needs_a_change_and_a_reason(sheet, row, reason):
    with pytest.raises(Refused):
        correct_deal(deal=deal_of(sheet, 1), entry=entry(row), reason=reason, by=COMMAND)

    assert not sheet.changes.filter(action="correct_deal").exists()


def test_correct_deal_in_a_closed_season_is_refused(sheet):
    Season.objects.update(closed=True)

    with pytest.raises(Locked):
        correct_deal(deal=deal_of(sheet, 1), entry=entry(FORGOTTEN), **WHY)


def test_correct_deal_through_the_table_link_ends_with_the_confirmation():
    sheet = season_sheet(SeasonFactory(), *ROWS, deals=3)
    correct_deal(deal=deal_of(sheet, 1), entry=entry(FORGOTTEN), reason="Vertippt", by=TABLE_LINK)
    record_event(sheet=sheet, event=Event.CONFIRM, by=TABLE_LINK)

    with pytest.raises(Locked):
        correct_deal(deal=deal_of(sheet, 1), entry=entry(ROWS[0]), reason="Doch nicht", by=TABLE_LINK)
    correct_deal(deal=deal_of(sheet, 1), entry=entry(ROWS[0]), **WHY)

    assert entries(sheet) == rows(*ROWS)


def test_correct_deal_in_a_token_game_keeps_every_later_hand():
    sheet = friendly_sheet("20, 25, 30", ", 25, 30", tokens=1, swimming=False)

    correct_deal(deal=deal_of(sheet, 1), entry=entry("28, 25, 30"), **WHY)

    result = current_record(sheet).result()
    later = result.deals[1]
    assert (later.entry, later.ignored, later.absent, later.paid) == (entry(", 25, 30"), (1,), (0,), ())
    assert not result.finished


def test_correct_deal_after_the_new_end_is_possible():
    sheet = friendly_sheet("20, 25, 30", ", 25, 30", tokens=1, swimming=False)
    correct_deal(deal=deal_of(sheet, 1), entry=entry("20, 20, 30"), **WHY)

    correct_deal(deal=deal_of(sheet, 2), entry=entry(", 26, 30"), **WHY)

    assert [(deal.entry, deal.counted) for deal in current_record(sheet).result().deals] == [
        (entry("20, 20, 30"), True),
        (entry(", 26, 30"), False),
    ]


def test_correct_deal_to_just_who_pays_only_outside_a_season():
    friendly = friendly_sheet("20, 25, 30")
    league = season_sheet(SeasonFactory(preset="hosn-obe"), "20, 25, 30", players=("Anna", "Bert", "Cilli"))
    pays = Entry((None, None, None), None, (2,))

    correct_deal(deal=deal_of(friendly, 1), entry=pays, **WHY)
    with pytest.raises(DealRefused):
        correct_deal(deal=deal_of(league, 1), entry=pays, **WHY)

    assert entries(friendly) == [pays]


def test_move_hand_takes_the_knock_along(sheet):
    move_hand(deal=deal_of(sheet, 1), seat=0, to_seat=3, **WHY)

    assert entries(sheet)[0] == entry("17, 19, 18, 20*, 16")


@pytest.mark.parametrize("to_seat", [0, 5, -1])
def test_move_hand_needs_another_seat(sheet, to_seat):
    with pytest.raises(Refused):
        move_hand(deal=deal_of(sheet, 1), seat=0, to_seat=to_seat, **WHY)


def test_void_deal_keeps_its_row_and_closes_the_gap(sheet):
    deal = deal_of(sheet, 1)

    void_deal(deal=deal, **WHY)

    deal.refresh_from_db()
    assert (deal.status, deal.number, deal.entry) == ("voided", None, entry(ROWS[0]))
    assert entries(sheet) == rows(*ROWS[1:])
    with pytest.raises(Refused):
        void_deal(deal=deal, **WHY)


def test_insert_deal_into_a_full_sheet_pushes_the_last_past_the_end():
    sheet = season_sheet(SeasonFactory(), *ROWS, deals=3)

    insert_deal(sheet=sheet, number=1, entry=entry(FORGOTTEN), **WHY)

    assert entries(sheet) == rows(FORGOTTEN, *ROWS)
    assert [deal.counted for deal in current_record(sheet).result().deals] == [True, True, True, False]
    assert points(sheet.season)["Emil"] == 26 + 16 + 28


@pytest.mark.parametrize("number", [0, 4, 5])
def test_insert_deal_outside_the_sheet_is_refused(number):
    sheet = season_sheet(SeasonFactory(), *ROWS, deals=3)

    with pytest.raises(Refused):
        insert_deal(sheet=sheet, number=number, entry=entry(FORGOTTEN), **WHY)

    assert entries(sheet) == rows(*ROWS)


@pytest.mark.parametrize(
    ("number", "as_previous", "expected"),
    [
        (1, False, [(1, 3), (4, None)]),
        (1, True, [(1, 3), (4, None)]),
        (3, False, [(1, 2), (3, None)]),
        (3, True, [(1, 3), (4, None)]),
        (4, False, [(1, 2), (3, None)]),
    ],
)
def test_insert_deal_leaves_every_other_deal_its_player(sheet, number, as_previous, expected):
    substitute(sheet, seat=0, first_deal=3)

    insert_deal(sheet=sheet, number=number, entry=entry(FORGOTTEN), seated_as_previous=as_previous, **WHY)

    assert spans(sheet, 0) == expected


def test_first_deal_is_inserted_for_a_player_who_left_before_any_was_entered(db):
    sheet = friendly_sheet(preset="bezirkswertung", players=FIVE)
    record_event(sheet=sheet, event=Event.LEAVE, seat=0, by=COMMAND)

    insert_deal(sheet=sheet, number=1, entry=entry(FORGOTTEN), seated_as_previous=True, **WHY)

    assert (entries(sheet), spans(sheet, 0)) == (rows(FORGOTTEN), [(1, 1)])


@pytest.mark.parametrize("voided", [(1, 1, 1), (3, 2, 1), (2, 1, 1), (2, 2, 1)])
@pytest.mark.parametrize("restored", [(0, 1, 2), (2, 1, 0), (1, 0, 2)])
def test_revert_brings_voided_deals_back_to_their_place_and_player_in_any_order(sheet, voided, restored):
    substitute(sheet, seat=0, first_deal=2)
    substitute(sheet, seat=0, first_deal=3)
    changes = [void_deal(deal=deal_of(sheet, number), **WHY) for number in voided]

    for index in restored:
        revert_change(change=changes[index], **WHY)

    assert entries(sheet) == rows(*ROWS)
    assert spans(sheet, 0) == [(1, 1), (2, 2), (3, None)]


def test_revert_is_a_new_entry_that_can_be_reverted(sheet):
    change = correct_deal(deal=deal_of(sheet, 1), entry=entry(FORGOTTEN), **WHY)

    revert = revert_change(change=change, **WHY)
    assert (revert.reverts, revert.before, revert.after) == (change, change.after, change.before)
    assert entries(sheet) == rows(*ROWS)
    with pytest.raises(Refused, match=r"schon|already"):
        revert_change(change=change, **WHY)

    revert_change(change=revert, **WHY)
    assert entries(sheet)[0] == entry(FORGOTTEN)


def test_revert_waits_for_the_later_change_of_its_deal(sheet):
    first = insert_deal(sheet=sheet, number=2, entry=entry(FORGOTTEN), **WHY)
    second = move_hand(deal=first.deal, seat=0, to_seat=1, **WHY)
    third = void_deal(deal=first.deal, **WHY)

    for blocked, later in ((second, third), (first, second)):
        with pytest.raises(Refused):
            revert_change(change=blocked, **WHY)
        revert_change(change=later, **WHY)
    revert_change(change=first, **WHY)

    assert entries(sheet) == rows(*ROWS)


def test_revert_of_an_entered_deal_is_refused(sheet):
    with pytest.raises(Refused):
        revert_change(change=sheet.changes.last(), **WHY)


def test_note_deal_lets_the_result_stand(sheet):
    before = points(sheet.season)
    note_deal(deal=deal_of(sheet, 2), reason="Erste Notiz", by=COMMAND)
    second = note_deal(deal=deal_of(sheet, 2), reason="Zweite Notiz", by=COMMAND)
    assert deal_of(sheet, 2).note == "Zweite Notiz"

    revert_change(change=second, **WHY)

    sheet.refresh_from_db()
    assert (deal_of(sheet, 2).note, points(sheet.season), sheet.epoch) == ("Erste Notiz", before, 0)


def test_edit_of_a_points_sheet_goes_through_while_its_table_plays_on(sheet):
    origin = Origin(seen=sheet.revision)
    (latest,) = play(sheet, FORGOTTEN)
    undo_deal(sheet=sheet, deal_id=latest.client_id, by=COMMAND)

    correct_deal(deal=deal_of(sheet, 3), entry=entry(FORGOTTEN), origin=origin, **WHY)

    assert entries(sheet) == rows(*ROWS[:2], FORGOTTEN)


def test_edit_stops_at_another_correction(sheet):
    origin = Origin(seen=sheet.revision)
    other = void_deal(deal=deal_of(sheet, 3), **WHY)

    with pytest.raises(Overtaken) as stop:
        correct_deal(deal=deal_of(sheet, 1), entry=entry(FORGOTTEN), origin=origin, **WHY)

    assert stop.value.changes == [other]


def test_edit_of_a_token_game_stops_at_a_new_deal():
    sheet = friendly_sheet("20, 25, 30")
    origin = Origin(seen=sheet.revision)
    play(sheet, "20, 25, 30")

    with pytest.raises(Overtaken):
        correct_deal(deal=deal_of(sheet, 1), entry=entry("28, 25, 30"), origin=origin, **WHY)


def test_insert_at_the_end_stops_when_the_table_has_entered_that_deal(sheet):
    origin = Origin(seen=sheet.revision)
    play(sheet, FORGOTTEN)

    with pytest.raises(Overtaken):
        insert_deal(sheet=sheet, number=4, entry=entry(FORGOTTEN), origin=origin, **WHY)
