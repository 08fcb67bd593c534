"""Entering a deal: few taps, one screen, and nothing lost by a slip."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.browser.table import SIX, SMALL_SCREEN, Table, stored
from tests.factories import FIVE, SeasonFactory, entry, friendly_sheet, play, season_sheet

BY_VALUE = "27, 30.5, 8*, 31, 20, 20"
BY_CARDS = "HA HK H9, S7 S8 S9*, E7 L7 H7, EA E10 L8, LA LK LO, SU EU HO"
MISFITS = """() => {
  const small = [...document.querySelectorAll("button")].filter((button) => {
    const { width, height } = button.getBoundingClientRect();
    return width && Math.min(width, height) < 44;
  });
  const { scrollWidth, scrollHeight } = document.documentElement;
  const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
  return small.map((button) => button.textContent).concat(scrolls ? `${scrollWidth} × ${scrollHeight}` : []);
}"""


def test_six_players_take_8_taps_by_value_and_20_by_cards(open_page):
    sheet = season_sheet(SeasonFactory(), players=SIX)
    table = Table(open_page(sheet.table_url, viewport=SMALL_SCREEN))

    table.play(BY_VALUE)
    assert table.taps == 8

    table.tap('[data-pad="cards"]')
    table.page.reload()
    table.taps = 0
    table.play(BY_CARDS)
    assert table.taps == 20

    table.expect_sent()
    assert stored(sheet) == [entry(BY_VALUE), entry(BY_CARDS)]
    expect(table.page.locator("input, textarea, select")).to_have_count(0)


@pytest.mark.parametrize(
    ("preset", "players", "keys"),
    [("bezirkswertung", SIX, 21), ("hosenabe", SIX, 26), ("hosenabe", SIX + FIVE, 26)],
)
def test_every_step_fits_a_small_screen_with_large_targets(open_page, preset, players, keys):
    row = ", ".join(["20*", *["20"] * (len(players) - 2), "9"])
    sheet = friendly_sheet(row, preset=preset, players=players)
    table = Table(open_page(sheet.table_url, viewport=SMALL_SCREEN))
    expect(table.page.locator("[data-value]")).to_have_count(keys)
    assert table.page.evaluate(MISFITS) == []

    table.tap('[data-pad="cards"]')
    assert table.page.evaluate(MISFITS) == []

    table.tap('[data-pad="values"]')
    table.page.keyboard.type(row.replace(", ", "\n") + "\n")
    expect(table.page.locator("#guidance")).to_contain_text("Genau wie Spiel 1!")
    assert table.page.evaluate(MISFITS) == []


def test_refused_deal_keeps_its_hands_and_is_mended_at_the_seat(open_page):
    sheet = season_sheet(SeasonFactory())
    table = Table(open_page(sheet.table_url))
    page, said = table.page, table.page.locator("#guidance")

    table.enter("HA HK H9")
    expect(page.locator("[data-card]:disabled")).to_have_count(3)
    table.enter("Feuer")
    table.tap("#save")
    expect(page.locator(".faulty .note")).to_have_text(["Blatt fehlt"] * 3)
    expect(said).to_contain_text("Cilli: ")

    table.enter("21, 20, 9")
    expect(page.locator(".faulty .name")).to_have_text(["Anna", "Bert", "Cilli"])
    expect(said).to_contain_text("5 Asse")
    table.tap('[data-seat="1"]')
    table.enter("30.5")
    table.tap("#save")
    expect(said).to_have_class("fault")
    expect(page.locator(".seat .value")).to_have_text(["30", "30½", "21", "20", "9"])

    table.tap('[data-knocker="4"]')
    table.tap('[data-seat="4"]')
    table.enter("31")
    expect(table.seat(4)).to_contain_text("Klopfer?")
    table.tap('[data-knocker="0"]')
    table.tap("#save")
    table.expect_sent()
    assert stored(sheet) == [entry("HA HK H9*, 30.5, 21, 20, 31")]


def test_double_tap_saves_once_and_spills_nowhere(open_page):
    sheet = friendly_sheet(preset="bezirkswertung", players=SIX, deals=2)
    table = Table(open_page(sheet.table_url, viewport=SMALL_SCREEN))
    page = table.page

    table.enter("31, 20, 20, 20, 20")
    page.locator('[data-value="10"]').dblclick(position={"x": 20, "y": 20})
    expect(page.locator('.choices [aria-pressed="true"]')).to_have_count(0)
    page.locator("#save").dblclick()
    table.expect_deal(2)
    expect(page.locator(".seat .value")).to_have_count(0)

    table.enter(BY_VALUE)
    page.locator("#save").dblclick()
    table.expect_sent()
    expect(page.locator("#winner")).to_be_visible()
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert stored(sheet) == [entry("31, 20, 20, 20, 20, 10"), entry(BY_VALUE)]


def test_keyboard_types_in_a_paper_sheet(open_page):
    sheet = season_sheet(SeasonFactory())
    table = Table(open_page(sheet.table_url))
    keyboard = table.page.keyboard

    keyboard.type("27\n30,5\n8*\n-\nha hk h9\n\n\n")
    keyboard.type("f\n23\n")
    expect(table.seat(1)).to_contain_text("Blatt prüfen")
    keyboard.press("Backspace")
    keyboard.type("24\n20\n20\n9\n?\n")

    table.expect_deal(3)
    table.expect_sent()
    assert stored(sheet) == [entry("27, 30.5, 8*, -, HA HK H9"), entry("?Feuer, 24, 20, 20, 9")]


def test_each_screen_passes_axe_and_works_at_double_text_size(open_page):
    sheet = friendly_sheet("9, 20, 20, 20, 20, 20", players=SIX, tokens=1)
    table = Table(open_page(sheet.table_url, viewport=SMALL_SCREEN))

    def look():
        assert serious_faults(table.page) == []
        table.page.evaluate("document.documentElement.style.fontSize = '225%'")
        assert not scrolls_sideways(table.page)
        assert table.page.evaluate(
            "[...document.querySelectorAll('dialog')].every((d) => d.scrollWidth <= d.clientWidth)"
        )

    look()
    table.set_signal(False)
    table.enter("HA HK H9")
    look()
    table.enter("8, 8, 20, 20, 20*")
    look()
    table.tap("#save")
    table.tap("#menu")
    look()
    table.tap("#all-deals")
    look()
    table.tap("#close-dialog")
    play(sheet, "20, 20, 20, 20, 20, 20")
    table.set_signal(True)
    for answer in ("#answer-mine", "#answer-send"):
        expect(table.page.locator(answer)).to_be_visible()
        look()
        table.tap(answer)
    table.choose("#end")
    table.tap("#agree")
    look()
