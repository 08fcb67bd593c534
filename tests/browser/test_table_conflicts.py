"""How the table's page asks. What it asks, and what comes of each answer, is in tests/phones."""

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

MINE, THEIRS, NEXT, MISSED = "20, 21, 9", "20, 21, 10", "8, 21, 30", "27, 15, 30"
OF_FIVE = "28*, 20, 20, 20, 9"


def offline_with(open_page, sheet, *rows):
    table = Table(open_page(sheet.table_url))
    table.set_signal(False)
    table.rush(*rows)
    return table


def answer(table, title, choice):
    expect(table.page.locator("#dialog-title")).to_have_text(title)
    expect(table.page.locator("#dialog .primary")).to_have_count(0)
    table.tap(f"#answer-{choice}")


def test_each_difference_is_asked_and_the_sheet_shown_before_it_is_sent(open_page):
    sheet = friendly_sheet()
    table = offline_with(open_page, sheet, MISSED, NEXT, MINE)
    play(sheet, NEXT, THEIRS)

    table.set_signal(True)
    answer(table, "Ein Spiel steht nur auf diesem Handy", "count")
    expect(table.page.locator(".versions .differs td")).to_have_text(["9", "10"])
    table.tap("#close-dialog")
    table.page.reload()
    table.expect_waiting(3)
    answer(table, "Spiel 3 ist doppelt eingetragen", "theirs")
    assert stored(sheet) == [entry(NEXT), entry(THEIRS)]
    answer(table, "Die Liste hat dann 3 Spiele", "send")

    table.expect_sent()
    assert stored(sheet) == list(map(entry, [MISSED, NEXT, THEIRS]))
    table.choose("#all-deals")
    expect(table.page.locator("details .versions tbody td")).to_have_text(["20", "21", "9"])


def test_deal_of_another_phone_is_not_repeated_unasked_and_can_be_struck(open_page):
    sheet = friendly_sheet()
    table = Table(open_page(sheet.table_url))
    table.enter("20, 21")
    play(sheet, MINE)
    table.look()
    table.tap("#trouble")
    answer(table, "Spiel 1 ist schon gespeichert", "catch-up")
    table.expect_deal(2)

    table.rush(MINE)
    answer(table, "Ist das Spiel 1? Ein anderes Handy hat es schon gespeichert", "new")
    table.rush(NEXT)
    table.expect_sent()
    table.choose("#all-deals")
    table.tap('[data-deal="2"]')
    table.tap("#strike")
    expect(table.page.locator("#dialog")).to_contain_text("Die Liste hat dann 2 Spiele")
    table.tap("#agree")

    table.expect_deal(3)
    table.expect_sent()
    assert stored(sheet) == [entry(MINE), entry(NEXT)]


def test_hand_of_a_player_who_is_out_since_a_correction_is_shown(open_page):
    sheet = friendly_sheet(tokens=2, swimming=False)
    _, second = play(sheet, MINE, NEXT)
    table = offline_with(open_page, sheet, "20, 8, 30*")
    correct_deal(deal=second, entry=entry("30, 21, 8"), reason="vertauscht", by=COMMAND)

    table.set_signal(True)
    expect(table.page.locator("#dialog .notice").first).to_contain_text("Cilli: ")
    answer(table, "Spiel 3 passt nicht mehr", "fit")

    expect(table.page.locator("#dialog tbody tr").nth(1)).to_contain_text("2 korrigiert30218")


def test_substitute_latecomer_and_end_reach_a_phone_with_waiting_deals(open_page):
    sheet = season_sheet(SeasonFactory(), OF_FIVE)
    table = offline_with(open_page, sheet, OF_FIVE, OF_FIVE)
    fritz, gerti = PlayerFactory(name="Fritz"), PlayerFactory(name="Gerti")
    substitute(sheet=sheet, leaving=seated(sheet)[0], player=fritz, from_deal=2, by=COMMAND)
    seat_latecomer(sheet=sheet, player=gerti, from_deal=2, by=COMMAND)
    record_event(sheet=sheet, event=Event.END, by=COMMAND)

    table.set_signal(True)
    answer(table, "Die Liste wurde inzwischen beendet", "count")
    answer(table, "Hat Anna Spiel 2 noch mitgespielt?", "no")
    expect(table.page.locator("#dialog")).to_contain_text("Anna nur in Spiel 1; Fritz ab Spiel 2")
    expect(table.page.locator("#dialog")).to_contain_text("Gerti hat in Spiel 2, 3 kein Blatt")
    answer(table, "Die Liste hat dann 3 Spiele", "send")
    table.expect_sent()
    table.tap("#resume")

    expect(table.page.locator(".seat .name")).to_have_text(
        ["Fritz", "Bert", "Cilli", "Dora", "Emil", "Gerti"]
    )


def test_refused_step_is_explained(open_page):
    sheet = friendly_sheet(preset="bezirkswertung", min_players=3)
    table = offline_with(open_page, sheet)
    table.choose('[data-leave="1"]')
    record_event(sheet=sheet, event=Event.LEAVE, seat=2, by=COMMAND)

    table.set_signal(True)
    answer(table, "Die Liste hat dann 0 Spiele", "send")
    answer(table, "Geht nicht mehr: Bert geht", "drop")

    table.expect_sent()


def test_confirmed_friendly_game_shows_the_confirmed_result_and_says_who_can_unlock_it(open_page):
    sheet = friendly_sheet(MINE)
    table = offline_with(open_page, sheet, NEXT, NEXT)
    for event in (Event.END, Event.CONFIRM):
        record_event(sheet=sheet, event=event, by=COMMAND)

    table.set_signal(True)
    expect(table.page.locator("#dialog")).to_contain_text("unter „Links und Teilen“ entsperren")
    table.tap("#close-dialog")

    expect(table.page.locator("#winner")).to_contain_text("Anna und Bert")
    expect(table.page.locator(".result .error")).to_contain_text("im Ergebnis nicht enthalten")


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
