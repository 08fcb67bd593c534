"""Against two server processes. Each test checks several things, because starting them takes a while."""

from collections import Counter
from functools import partial

from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from tests.factories import FIVE, entry, friendly_sheet
from tests.faults.at_once import at_once
from tests.faults.table_client import deal_path, new_deal, recount_differences, stored_ids


def put_at_once(servers, paths_and_deals):
    jobs = [partial(servers[turn % 2].request, "PUT", *put) for turn, put in enumerate(paths_and_deals)]
    return [answer.status for answer in at_once(jobs)]


def points_sheet(*rows):
    return friendly_sheet(*rows, preset="bezirkswertung", players=FIVE)


def test_twenty_copies_of_one_deal_store_one(two_servers):
    sheet, deals = points_sheet(), [new_deal() for _ in range(5)]

    for number, deal in enumerate(deals, start=1):
        assert Counter(put_at_once(two_servers, [(deal_path(sheet, number), deal)] * 20)) == {201: 1, 200: 19}

    assert stored_ids(sheet) == [deal["id"] for deal in deals]
    assert recount_differences() == []


def test_twenty_rivals_for_one_number_give_one_winner(two_servers):
    sheet, winners = points_sheet(), []

    for number in range(1, 6):
        rivals = [new_deal() for _ in range(20)]
        statuses = put_at_once(two_servers, [(deal_path(sheet, number), deal) for deal in rivals])
        assert Counter(statuses) == {201: 1, 409: 19}
        winners.append(rivals[statuses.index(201)]["id"])

    assert stored_ids(sheet) == winners
    assert recount_differences() == []


def test_fifty_tables_saving_at_once_meet_no_locked_database(two_servers):
    sheets = [points_sheet() for _ in range(50)]

    for number in (1, 2):
        assert (
            put_at_once(two_servers, [(deal_path(sheet, number), new_deal()) for sheet in sheets])
            == [201] * 50
        )

    assert recount_differences() == []


def test_correction_racing_a_new_deal_leaves_a_consistent_sheet(two_servers):
    for turn in range(20):
        server, sheet = two_servers[turn % 2], points_sheet("28*, 20, 21, 24, 25")
        first = sheet.deals.get()
        # Half of the phones say which history they have seen, and may then be told that it has changed.
        deal = new_deal(after=first.client_id, epoch=0) if turn < 10 else new_deal()

        answer, _change = at_once(
            [
                partial(server.request, "PUT", deal_path(sheet, 2), deal),
                partial(
                    correct_deal,
                    deal=first,
                    entry=entry("28*, 10, 21, 24, 25"),
                    reason="verlesen",
                    by=COMMAND,
                ),
            ]
        )

        assert answer.status in ((201, 409) if "epoch" in deal else (201,))
        saved = answer.status == 201
        assert stored_ids(sheet) == [first.client_id] + [deal["id"]] * saved
        assert sheet.stints.get(seat=1).halves == 2 * (10 + 20 * saved)
    assert recount_differences() == []
