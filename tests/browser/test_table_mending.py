"""What the phone does that a pencil cannot, and what it must do as easily."""

import pytest
from playwright.sync_api import expect

from league.actions.site import change_site
from league.actions.writing import COMMAND
from league.rules.sheet import Entry
from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.browser.table import SMALL_SCREEN, Table, stored
from tests.factories import entry, friendly_sheet

LONG = (
    "Hans Huber sen.",
    "Hans Huber jun.",
    "Dora Steiner",
    "Maximilian Oberhuber",
    "Maximiliane Öller",
    "Resi",
)
ROW = "20*, 21, 24, 25, 26, 27"
# What is left of each name once the browser has cut it.
NAMES_IN_VIEW = """() => [...document.querySelectorAll(".seat .short-name")].map((name) => {
  const [head, tail] = name.children, edge = name.closest(".seat").getBoundingClientRect().right;
  const letters = Math.floor((head.textContent.length * head.clientWidth) / head.scrollWidth);
  const hasTail = tail?.getBoundingClientRect().right <= edge;
  return head.textContent.slice(0, letters) + (hasTail ? tail.textContent : "");
})"""


def points_table(open_page, deals, **options):
    sheet = friendly_sheet(*[ROW] * deals, preset="bezirkswertung", players=LONG)
    return sheet, Table(open_page(sheet.table_url, **{"viewport": SMALL_SCREEN, **options}))


def test_deal_2_is_mended_after_deal_30_without_a_signal_in_five_taps(open_page):
    sheet, table = points_table(open_page, 30)
    table.set_signal(False)

    for selector in ("#list", '[data-deal="2"]', '[data-seat="2"]', '[data-value="30"]'):
        table.tap(selector)
    expect(table.page.locator("#guidance")).to_contain_text("Dora Steiner: 24 → 30.")
    assert serious_faults(table.page) == []
    table.tap("#save")

    assert table.taps == 5
    table.expect_deal(31)
    expect(table.seat(2)).to_contain_text("726")
    table.set_signal(True)
    table.expect_sent()
    assert stored(sheet) == [entry(ROW), entry("20*, 21, 30, 25, 26, 27"), *[entry(ROW)] * 28]


def test_value_in_the_list_opens_its_seat_and_cancelling_keeps_the_deal_being_tapped(open_page):
    _, table = points_table(open_page, 2)
    table.tap_hand("8")

    table.tap("#list")
    table.tap(".deal-list tbody tr:last-child td:nth-of-type(4)")
    expect(table.seat(3)).to_have_attribute("aria-current", "true")
    table.tap("#stop-mending")

    expect(table.seat(0).locator(".value")).to_have_text("8")
    expect(table.seat(1)).to_have_attribute("aria-current", "true")


def test_forgotten_deal_is_inserted_after_a_look_at_what_changes(open_page):
    sheet, table = points_table(open_page, 2)

    for selector in ("#list", "#insert", '[data-deal="2"]'):
        table.tap(selector)
    table.play("8, 9*, 10, 11, 15, 16")
    expect(table.page.locator("#effect tr").last).to_have_text("Resi5470")
    table.tap("#agree")

    table.expect_deal(4)
    table.expect_sent()
    assert stored(sheet) == [entry(ROW), entry("8, 9*, 10, 11, 15, 16"), entry(ROW)]


def test_payers_are_mended_on_their_pad_and_the_effect_is_shown_first(open_page):
    sheet = friendly_sheet(tokens=1, swimming=False)
    table = Table(open_page(sheet.table_url, viewport=SMALL_SCREEN))
    for selector in ('[data-pad="payers"]', '[data-payer="0"]', "#save", '[data-payer="1"]', "#save"):
        table.tap(selector)

    for selector in ("#list", '[data-deal="2"]', '[data-payer="1"]', '[data-payer="2"]', "#save"):
        table.tap(selector)
    expect(table.page.locator("#dialog")).to_contain_text("BertRang 2Rang 1CilliRang 1Rang 2Bert gewinnt!")
    table.tap("#agree")

    expect(table.page.locator("#winner")).to_have_text("Bert gewinnt!")
    table.expect_sent()
    assert stored(sheet)[1] == Entry((None,) * 3, None, (2,))


def test_lead_gap_dealer_and_last_hands_are_in_view_and_every_tenth_deal_offers_the_totals(open_page):
    _, table = points_table(open_page, 9)
    expect(table.page.locator("#show-totals")).to_have_count(0)

    table.rush(ROW)

    expect(table.seat(5)).to_contain_text("270Pkt.(27)führt")
    expect(table.seat(4)).to_contain_text("260Pkt.(26)−10gibt")
    table.tap("#show-totals")
    expect(table.page.locator(".large-totals li").first).to_have_text("1.Resi270")
    assert not scrolls_sideways(table.page)


@pytest.mark.parametrize("size", ["112.5%", "225%"])
def test_no_two_names_look_alike(open_page, size):
    _, table = points_table(open_page, 1)
    table.page.evaluate("(size) => { document.documentElement.style.fontSize = size }", size)

    seen = table.page.evaluate(NAMES_IN_VIEW)

    assert len(set(seen)) == 6
    assert [name[:1] + name[-4:] for name in seen[:3]] == ["Hsen.", "Hjun.", "DDora"]


def test_card_pad_takes_back_one_card_also_the_third(open_page):
    sheet = friendly_sheet(players=("Anna", "Bert"))
    table = Table(open_page(sheet.table_url, viewport=SMALL_SCREEN))

    table.tap_hand("HA HK H7")
    table.tap("#card-back")
    for card in ("H9", "SA", "S7"):
        table.tap(f'[data-card="{card}"]')
    table.tap("#card-back")
    table.tap('[data-card="S8"]')
    table.tap('[data-card="S9"]')
    table.tap("#last-card-back")
    table.tap('[data-card="E9"]')
    table.tap("#save")

    table.expect_sent()
    assert stored(sheet) == [entry("HA HK H9, SA S8 E9")]


def test_leaving_keeps_its_distance_and_the_live_link_is_copied(open_page):
    sheet, table = points_table(open_page, 1, permissions=["clipboard-read"])
    table.tap("#menu")
    sits_out, leaves = (
        table.page.locator(f'[data-{act}="0"]').bounding_box() for act in ("sit-out", "leave")
    )

    table.tap('[data-dialog="live_link"]')
    table.tap("#live_link [data-share]")

    assert leaves["x"] - sits_out["x"] - sits_out["width"] >= 24
    assert table.page.evaluate("navigator.clipboard.readText()").strip().endswith(f"/w/{sheet.watch_key}/")


@pytest.mark.parametrize("path", ["/", "/new/"])
def test_page_offers_this_phones_sheet_and_sends_what_waits(open_page, path):
    change_site(name="Probeliga", guests_may_start=True, by=COMMAND)
    sheet, table = points_table(open_page, 0)
    page = table.page
    page.route("**/api/**", lambda route: route.abort())
    table.rush(ROW, ROW)

    page.goto(path)
    expect(page.locator("#on-this-phone")).to_contain_text("2 Spiele warten")
    page.unroute("**/api/**")
    expect(page.locator("#on-this-phone")).to_contain_text("alles gesendet")
    assert stored(sheet) == [entry(ROW)] * 2
    page.get_by_role("link", name="Weiterschreiben").click()

    table.expect_deal(3)
