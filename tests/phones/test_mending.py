"""An earlier deal is mended, or a forgotten one inserted, in the phone's own list."""

import pytest

from league.basics.change_kinds import ChangeKind
from tests.factories import entry, friendly_sheet
from tests.node import in_node
from tests.phones.phone import POINTS, pays, stored

A, B, C, MENDED = "20*, 21, 24", "25, 26*, 27", "28, 29, 30*", "25, 18*, 27"


def entries(*rows):
    return [entry(row) for row in rows]


def test_mending_is_logged_and_marked_and_leaves_the_half_tapped_deal_alone(phone_for):
    sheet = friendly_sheet(A, B, **POINTS)
    phone = phone_for(sheet).enter(C)

    phone.mend(2, MENDED).do("save").settle()

    assert stored(sheet) == entries(A, MENDED, C)
    assert [deal["corrected"] for deal in phone.table["deals"]] == [False, True, False]
    assert sheet.changes.filter(action=ChangeKind.CORRECT_DEAL).get().before["hands"] == ["25", "26", "27"]


def test_deals_that_still_wait_are_mended_and_inserted_among(phone_for):
    sheet = friendly_sheet(**POINTS)

    phone_for(sheet).play(B, C).mend(1, MENDED).insert(1, A).settle()

    assert stored(sheet) == entries(A, MENDED, C)


@pytest.mark.parametrize("how", ["mend", "insertBefore"])
@pytest.mark.parametrize("is_sent", [False, True])
def test_undo_takes_it_back_also_on_a_sheet_that_was_ended(phone_for, how, is_sent):
    sheet = friendly_sheet(A, B, C, **POINTS)
    phone = phone_for(sheet).do("announce", "end").mend(2, MENDED, how)
    if is_sent:
        phone.settle()

    phone.do("undo").settle()

    assert (stored(sheet), phone.table["finished"]) == (entries(A, B, C), True)


def test_unchanged_or_impossible_deal_is_not_saved(phone_for):
    phone = phone_for(friendly_sheet(A, **POINTS))
    phone.do("mend", phone.table["deals"][0]["id"]).do("save")
    phone.do("retap", entry("31, 31*, 20")._asdict()).do("save")

    assert (phone.waiting, bool(phone.mending)) == (0, True)


def test_payers_are_mended_and_a_finished_game_is_open_again(phone_for):
    sheet = friendly_sheet(tokens=1, swimming=False)
    phone = phone_for(sheet).play(pays(0), pays(1)).settle()

    phone.mend(1, pays()).settle()

    assert (stored(sheet), phone.table["seatsIn"]) == ([pays(), pays(1)], [0, 2])


def test_mending_starts_afresh_if_another_phone_has_changed_that_deal(phone_for):
    sheet = friendly_sheet(A, B, **POINTS)
    slow, quick = phone_for(sheet), phone_for(sheet)
    slow.do("mend", slow.table["deals"][1]["id"])

    quick.mend(2, MENDED).settle()
    slow.sync()

    assert (slow.mending["overtaken"], slow.mending["hands"]) == (True, ["25", "18", "27"])


@pytest.mark.parametrize(
    ("other", "answers", "right"),
    [(MENDED, (), MENDED), ("25, 19*, 27", ("differ: mine", "preview: send"), "25, 19*, 27")],
)
def test_two_phones_that_mend_one_deal_are_asked_only_if_they_differ(phone_for, other, answers, right):
    sheet = friendly_sheet(A, B, C, **POINTS)
    one, two = phone_for(sheet).mend(2, MENDED), phone_for(sheet).mend(2, other)

    one.settle()
    two.settle(*answers)

    assert stored(sheet) == entries(A, right, C)


def test_deal_that_two_phones_insert_counts_once(phone_for):
    sheet = friendly_sheet(A, C, **POINTS)

    for phone in [phone_for(sheet).insert(2, B), phone_for(sheet).insert(2, B)]:
        phone.settle()

    assert stored(sheet) == entries(A, B, C)


def test_confirmation_of_a_result_that_has_changed_is_not_dropped_in_silence(phone_for):
    sheet = friendly_sheet(A, B, **POINTS, deals=2)
    confirming = phone_for(sheet).do("confirm")
    phone_for(sheet).mend(2, MENDED).settle()

    confirming.settle()

    assert (confirming.book["unconfirmed"], confirming.book["base"]["locked"]) == (True, False)


@pytest.mark.parametrize(
    "table",
    [
        {"Dora Steiner": "Dora", "Hans Huber sen.": "Hans| sen.", "Hans Huber jun.": "Hans| jun."},
        {"Hans Huber": "Hans| Hu.", "Hans Hofer": "Hans| Ho.", "Dr. Karl Wolf": "Karl", "anna": "anna"},
        {"Hans Huber": "Hans| H.", "Hans Huber jun.": "Hans| jun.", "Hans Gruber": "Hans| G."},
        {"Josef Muster (Zwettl)": "Josef| (Z.)", "Josef Muster (Gmünd)": "Josef| (G.)"},
        {"Maximilian": "Maximilia|n", "Maximiliane": "Maximilian|e"},
        {"Christine Öller": "Christine| Ö.", "Christian Berger": "Christian| B."},
        {"Huber, Sepp": "Huber| Sepp", "Huber, Resi": "Huber| Resi"},
        {"Hans Peter Huber": "Hans| 1", "Hans Huber Peter": "Hans| 2"},
    ],
)
def test_short_names_differ_in_the_part_that_is_never_cut(table):
    shown = "(m, all) => [...m.shortForms(all).values()].map(({ head, tail }) => head + (tail && `|${tail}`))"

    assert in_node("table/parts/short-names.js", shown, list(table)) == list(table.values())
