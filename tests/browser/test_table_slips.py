"""Slips of the thumb and of the mind, which must cost neither a hand nor the page."""

from playwright.sync_api import expect

from tests.browser.helpers import serious_faults
from tests.browser.table import FILL_STORAGE, SIX, SMALL_SCREEN, Table, stored
from tests.factories import FIVE, entry, friendly_sheet, play

ROW = "20*, 21, 24, 25, 26, 27"


def test_leaving_or_ending_before_the_save_keeps_the_entered_hands(open_page):
    sheet = friendly_sheet(preset="bezirkswertung", players=SIX)
    table = Table(open_page(sheet.table_url))
    dialog = table.page.locator("dialog[open]")
    table.enter(ROW)

    table.choose('[data-leave="2"]')
    expect(dialog).to_contain_text("Resi Huber ist im angefangenen Spiel eingetragen.")
    table.tap("#close-dialog")
    table.choose("#end")
    expect(dialog).to_contain_text("Das angefangene Spiel ist nicht gespeichert.")
    table.tap("#close-dialog")
    table.tap("#save")

    table.expect_sent()
    assert stored(sheet) == [entry(ROW)]


def test_second_undo_leaves_the_deal_of_the_first_readable(open_page):
    sheet = friendly_sheet("8*, 8, 8, 9, 9, 9", ROW, preset="bezirkswertung", players=SIX)
    table = Table(open_page(sheet.table_url))

    table.undo()
    table.undo()
    table.choose("#all-deals")

    expect(table.page.locator("#dialog details td:last-child")).to_contain_text(ROW.split(", "))


def test_undo_after_a_mistaken_leaving_brings_the_player_back_and_keeps_the_deal(open_page):
    sheet = friendly_sheet(ROW, preset="bezirkswertung", players=SIX)
    table = Table(open_page(sheet.table_url))
    table.choose('[data-leave="2"]')

    table.tap("#undo")
    expect(table.page.locator("#agree")).to_have_text("Zurücknehmen: Resi Huber geht")
    table.tap("#agree")
    table.rush(ROW)

    table.expect_sent()
    assert stored(sheet) == [entry(ROW)] * 2


def test_sitting_out_stays_within_reach_of_the_cards_at_double_text_size(open_page):
    sheet = friendly_sheet(ROW, preset="bezirkswertung", players=SIX)
    table = Table(open_page(sheet.table_url, viewport=SMALL_SCREEN))
    table.page.evaluate("document.documentElement.style.fontSize = '200%'")

    table.tap('[data-pad="cards"]')
    table.tap("#sit-out")

    expect(table.seat(0)).to_contain_text("setzt aus")


def test_page_without_signal_is_not_left_by_a_link_or_a_pull(open_page):
    sheet = friendly_sheet(preset="bezirkswertung", players=SIX)
    table = Table(open_page(sheet.table_url))
    table.set_signal(False)
    table.rush(ROW)
    expect(table.page.locator("#waiting")).to_contain_text("kein Netz")

    table.choose('#dialog a[href$="/corrections/"]')

    expect(table.page.locator("dialog[open]")).to_contain_text("Netz")
    assert table.page.url.endswith(sheet.table_url)
    expect(table.page.locator("html")).to_have_css("overscroll-behavior-y", "none")


def test_double_taps_of_a_finger_count_once(open_page):
    sheet = friendly_sheet(preset="bezirkswertung", players=SIX)
    page = open_page(sheet.table_url, viewport=SMALL_SCREEN, has_touch=True)
    box = page.locator("#sit-out").bounding_box()
    finger = page.context.new_cdp_session(page)
    point = {"x": box["x"] + 20, "y": box["y"] + 20}
    now = page.evaluate("Date.now() / 1000")

    # The touches carry their own times, so that a slow machine does not pull them apart.
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        touch = {"type": kind, "touchPoints": [] if step % 2 else [point], "timestamp": now + step * 0.06}
        finger.send("Input.dispatchTouchEvent", touch)
    page.locator('[data-value="20"]').tap()

    expect(page.locator(".seat .value")).to_have_text(["–", "20", "", "", "", ""])


def test_finger_that_slides_or_meets_a_second_one_enters_nothing(open_page):
    sheet = friendly_sheet(preset="bezirkswertung", players=SIX)
    page = open_page(sheet.table_url, viewport=SMALL_SCREEN, has_touch=True)
    box = page.locator('[data-value="8"]').bounding_box()
    finger = page.context.new_cdp_session(page)
    here, there = ({"id": 0, "x": box["x"] + 20, "y": box["y"] + down} for down in (20, 120))

    for touches in (
        [("touchStart", [here]), ("touchMove", [there])],
        [("touchStart", [here]), ("touchStart", [here, there | {"id": 1}])],
    ):
        for kind, points in [*touches, ("touchEnd", [])]:
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.locator('[data-value="20"]').tap()
    page.locator('[data-value="20"]').tap()

    expect(page.locator(".seat .value")).to_have_text(["20", "20", "", "", "", ""])


def test_warnings_leave_every_key_where_it_was(open_page):
    sheet = friendly_sheet(preset="hosenabe", players=SIX)
    table = Table(open_page(sheet.table_url, viewport=SMALL_SCREEN))
    page = table.page
    table.enter("HA HK H9")
    before = table.key_boxes()

    play(sheet, ROW)
    table.look()
    expect(page.locator("#trouble")).to_be_in_viewport(ratio=1)
    assert table.key_boxes() == before

    page.evaluate(FILL_STORAGE)
    # Enough to outgrow the few letters of room that are left.
    table.enter("S7 S8 S9, E7 E8 E9, L7 L8 L9, S10 E10 L10")
    expect(page.locator("#not-stored")).to_contain_text("+1")
    expect(page.locator("#waiting")).to_be_in_viewport(ratio=1)
    assert table.key_boxes() == before
    assert page.locator("#top-bar h1").evaluate("(title) => title.scrollWidth <= title.clientWidth")
    assert serious_faults(page) == []

    table.tap("#not-stored")
    expect(page.locator("#dialog")).to_contain_text("Seite offen lassen, bis alles gesendet ist.")
    table.tap("#dialog .stack button")
    expect(page.locator("#answer-catch-up")).to_be_visible()


def test_feuer_among_eleven_is_read_out_briefly_and_leaves_saving_on_the_screen(open_page):
    sheet = friendly_sheet(preset="hosenabe", players=SIX + FIVE)
    page = open_page(sheet.table_url, viewport=SMALL_SCREEN)
    expect(page.locator("#save")).to_be_visible()

    page.keyboard.type("f\n" + "20\n" * 10)

    expect(page.locator("#guidance")).to_have_text("Feuer! Alle außer Anna Öller zahlen.")
    expect(page.locator("#save")).to_be_in_viewport(ratio=1)
