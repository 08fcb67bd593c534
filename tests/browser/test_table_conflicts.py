"""When the server's sheet is not the one that the phone played on, the scorekeeper sees both and chooses."""

import pytest
from playwright.sync_api import expect

from league.actions.match_days.closing import lock_sheet, unlock_sheet
from league.actions.match_days.seating import seat_latecomer, substitute
from league.actions.sheets.deal_changes import correct_deal
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.links import replace_table_link
from league.actions.writing import COMMAND
from tests.browser.table import Table, stored
from tests.factories import PlayerFactory, SeasonFactory, entry, friendly_sheet, play, season_sheet
from tests.files.helpers import sheet_of
from tests.match_days.checked_in import seated
from tests.servers import Server, Site

MINE, THEIRS, NEXT = "20, 21, 9", "20, 21, 10", "8, 21, 30"
OF_FIVE = "28*, 20, 20, 20, 9"


def offline_with(open_page, sheet, *rows):
    table = Table(open_page(sheet.table_url))
    table.set_signal(False)
    table.rush(*rows)
    return table


@pytest.mark.parametrize(
    ("choice", "outcome"),
    [("#keep-mine", [MINE, NEXT]), ("#keep-theirs", [THEIRS, NEXT]), ("#keep-both", [THEIRS, MINE, NEXT])],
)
def test_two_phones_differ_on_a_deal(open_page, choice, outcome):
    sheet = friendly_sheet()
    table = offline_with(open_page, sheet, MINE, NEXT)
    other = Table(open_page(sheet.table_url))
    other.rush(THEIRS)
    other.expect_sent()

    table.set_signal(True)
    expect(table.page.locator(".versions .differs td")).to_have_text(["9", "10"])
    table.tap("#close-dialog")
    table.page.reload()
    table.expect_waiting(2)
    assert stored(sheet) == [entry(THEIRS)]
    table.tap(choice)

    table.expect_sent()
    assert stored(sheet) == list(map(entry, outcome))
    other.look()
    other.expect_deal(len(outcome) + 1)


def test_same_hands_need_no_question_and_only_the_different_deal_does(open_page):
    sheet = friendly_sheet(tokens=9)
    table = offline_with(open_page, sheet, "30, 21, 9", MINE, NEXT, NEXT)
    play(sheet, "HA HK H9, 21*, 9", THEIRS, NEXT)

    table.set_signal(True)
    expect(table.page.locator("#dialog-title")).to_have_text("Spiel 2 ist doppelt eingetragen")
    table.tap("#keep-mine")

    table.expect_sent()
    assert stored(sheet) == list(map(entry, ["HA HK H9, 21*, 9", MINE, NEXT, NEXT]))


def test_deal_that_the_other_phone_missed_is_added_and_the_rest_counts_once(open_page):
    sheet = friendly_sheet()
    table = offline_with(open_page, sheet, MINE, NEXT, THEIRS)
    play(sheet, NEXT, THEIRS)

    table.set_signal(True)
    table.tap("#keep-both")

    table.expect_sent()
    assert stored(sheet) == list(map(entry, [NEXT, THEIRS, MINE]))


def test_half_entered_deal_meets_the_other_phones_instead_of_repeating_it(open_page):
    sheet = friendly_sheet()
    table = Table(open_page(sheet.table_url))
    table.enter("20, 21")
    play(sheet, MINE)
    table.look()
    expect(table.page.locator("#trouble")).to_be_visible()

    table.play("9")
    table.expect_sent()
    table.enter("30")
    play(sheet, NEXT)
    table.look()
    table.tap("#trouble")
    table.tap("#catch-up")

    table.expect_deal(3)
    assert stored(sheet) == [entry(MINE), entry(NEXT)]


def test_correction_that_puts_a_player_out_is_shown_and_the_waiting_deals_fitted(open_page):
    sheet = friendly_sheet(tokens=2, swimming=False)
    _, second = play(sheet, MINE, NEXT)
    table = offline_with(open_page, sheet, "20, 8, 30*")
    correct_deal(deal=second, entry=entry("30, 21, 8"), reason="vertauscht", by=COMMAND)

    table.set_signal(True)
    expect(table.page.locator(".versions .differs td")).to_have_text(["8", "30", "30", "8"])
    table.tap("#send-on")
    expect(table.page.locator("#dialog .notice").first).to_contain_text("Cilli: ")
    table.tap("#fit")

    table.expect_sent()
    assert stored(sheet)[2:] == [entry("?20, 8, ")]


def test_undo_of_a_deal_that_was_corrected_meanwhile_is_explained(open_page):
    sheet = friendly_sheet()
    [deal] = play(sheet, MINE)
    table = offline_with(open_page, sheet)
    table.undo()
    table.tap("#save")
    correct_deal(deal=deal, entry=entry(THEIRS), reason="verzählt", by=COMMAND)

    table.set_signal(True)
    expect(table.page.locator("#dialog-title")).to_have_text("Geht nicht mehr: Spiel 1 zurücknehmen")
    table.tap("#drop")
    expect(table.page.locator("#dialog-title")).to_have_text("Spiel 1 ist doppelt eingetragen")
    table.tap("#keep-theirs")

    table.expect_sent()
    assert stored(sheet) == [entry(THEIRS)]
    table.choose("#all-deals")
    expect(table.page.locator("details .versions tbody td")).to_have_text(["20", "21", "9"])


def test_substitute_and_latecomer_reach_a_phone_with_waiting_deals(open_page):
    sheet = season_sheet(SeasonFactory(), OF_FIVE)
    table = offline_with(open_page, sheet, OF_FIVE, OF_FIVE)
    substitute(sheet=sheet, leaving=seated(sheet)[0], player=PlayerFactory(name="Fritz"), by=COMMAND)
    seat_latecomer(sheet=sheet, player=PlayerFactory(name="Gerti"), by=COMMAND)

    table.set_signal(True)
    expect(table.page.locator("#dialog")).to_contain_text("Anna, Spiel 1 bis 1; Fritz ab Spiel 2")
    table.tap("#send-on")
    table.tap("#fit")
    table.expect_sent()

    expect(table.page.locator(".seat .name")).to_have_text(
        ["Fritz", "Bert", "Cilli", "Dora", "Emil", "Gerti"]
    )
    assert stored(sheet)[1:] == [entry(f"{OF_FIVE}, -")] * 2


def test_sheet_ended_by_the_organiser_takes_the_deals_played_before(open_page):
    sheet = season_sheet(SeasonFactory())
    table = offline_with(open_page, sheet, OF_FIVE, OF_FIVE)
    record_event(sheet=sheet, event=Event.END, by=COMMAND)

    table.set_signal(True)
    table.tap("#add-before-end")
    table.expect_sent()

    sheet.refresh_from_db()
    assert (sheet.deal_count, sheet.ended_early) == (2, True)


def test_locked_sheet_keeps_its_deals_for_a_file_and_for_the_unlocking(open_page):
    sheet = season_sheet(SeasonFactory(), OF_FIVE)
    table = offline_with(open_page, sheet, OF_FIVE)
    lock_sheet(sheet=sheet, by=COMMAND)

    table.set_signal(True)
    with table.page.expect_download() as download:
        table.tap("#save-file")
    assert len(sheet_of(download.value.path().read_bytes()).result.deals) == 2

    unlock_sheet(sheet=sheet, by=COMMAND)
    table.look()
    table.expect_sent()
    expect(table.page.locator("dialog[open]")).to_have_count(0)
    assert stored(sheet) == [entry(OF_FIVE)] * 2


def test_replaced_link_keeps_its_deals_until_the_new_one_is_opened(open_page):
    sheet = friendly_sheet()
    table = offline_with(open_page, sheet, MINE, NEXT)
    replace_table_link(sheet=sheet, by=COMMAND)

    table.set_signal(True)
    table.page.reload()
    expect(table.page.locator("#dialog-title")).to_have_text("Dieser Link gilt nicht mehr")
    table.expect_waiting(2)

    sheet.refresh_from_db()
    table.page.goto(sheet.table_url)
    table.expect_sent()
    assert stored(sheet) == [entry(MINE), entry(NEXT)]


START_SHEET = """
from league.actions.sheets import start_sheet
from league.actions.writing import COMMAND
from league.rules.options import PRESETS
print(start_sheet(preset="hosn-obe", options=PRESETS["hosn-obe"], players=list("ABCD"), by=COMMAND).key)
"""


def test_restored_server_is_offered_again_what_it_forgot(open_page, tmp_path):
    site, backup = Site(tmp_path / "data"), tmp_path / "backup.zip"
    key = site.python(START_SHEET)
    with Server(site) as server:
        table = Table(open_page(f"/t/{key}/", base_url=server.url))
        table.rush(f"{MINE}, 30", f"{THEIRS}, 30")
        table.expect_sent()
        site.run("backup", backup)
        table.undo()
        table.choose("#clear")
        table.rush(f"{NEXT}, 30")
        table.choose('[data-leave="3"]')
        table.rush(MINE)
        table.expect_sent()
        before = server.get(f"/api/sheets/{key}").json()

        server.kill()
        table.rush(NEXT)
        site.run("restore", backup, "--force")
        server.start()
        table.expect_sent()
        after = server.get(f"/api/sheets/{key}").json()

    assert after["history"] != before["history"]
    assert after["deals"][:3] == before["deals"]
    assert [deal["hands"] for deal in after["deals"][3:]] == [["8", "21", "30", None]]
    assert [stint["last_deal"] for stint in after["stints"]] == [None, None, None, 2]
