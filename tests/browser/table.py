"""Taps a sheet's page as a scorekeeper would, and counts the taps."""

import re

from playwright.sync_api import expect

from league.queries.sheets.record import record_of
from tests.factories import entry

SIX = ("Anna Öller", "Jürgen Weiß", "Resi Huber", "Sepp Müller", "Vroni Gruber", "Maximilian Oberhuber")
# What browser bars leave of a small phone.
SMALL_SCREEN = {"width": 360, "height": 560}
CLICK_ALL = """async (selectors) => {
  for (const selector of selectors) {
    document.querySelector(selector).click();
    await new Promise((resolve) => setTimeout(resolve));
  }
}"""
KEY_BOXES = """[...document.querySelectorAll("#screen button")]
  .filter((button) => button.checkVisibility({ visibilityProperty: true }))
  .map((button) => button.getBoundingClientRect().toJSON())"""
FILL_STORAGE = """() => {
  for (let size = 1 << 22, count = 0; size; count++) {
    try { localStorage.setItem(`filler${count}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def stored(sheet):
    return [deal.entry for deal in record_of(sheet).deals]


def taps_for(row):
    """The buttons that enter a row of bare values, and save it."""
    deal = entry(row)
    knocker = [] if deal.knocker is None else [f'[data-knocker="{deal.knocker}"]']
    return [*(f'[data-value="{hand}"]' for hand in deal.hands if hand), *knocker, "#save"]


class Table:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector):
        self.taps += 1
        self.page.locator(selector).click()

    def seat(self, seat):
        return self.page.locator(f'[data-seat="{seat}"]')

    def tap_hand(self, hand):
        """`27`, `30.5`, `31`, `Feuer`, `HA HK H9` or `-`, for the seat whose turn it is."""
        if hand == "-":
            self.tap("#sit-out")
            return
        pad = "cards" if " " in hand else "values"
        if self.page.locator(f'[data-pad="{pad}"]').get_attribute("aria-pressed") != "true":
            self.tap(f'[data-pad="{pad}"]')
        for key in hand.replace("Hosn", "31").split():
            self.tap(f'[data-{pad[:-1]}="{key}"]')

    def enter(self, row):
        """A row as in `factories.entry`, such as `28*, HA HK H9, -, , 30.5`. It is not saved yet."""
        deal = entry(row)
        for hand in filter(None, deal.hands):
            self.tap_hand(hand)
        if deal.knocker is not None:
            self.tap(f'[data-knocker="{deal.knocker}"]')

    def play(self, *rows):
        for row in rows:
            self.enter(row)
            self.tap("#save")

    def rush(self, *rows):
        """`play` for bare values, without waiting for each button to come to rest."""
        self.page.evaluate(CLICK_ALL, [selector for row in rows for selector in taps_for(row)])

    def key_boxes(self):
        return self.page.evaluate(KEY_BOXES)

    def set_signal(self, on):
        self.page.context.set_offline(not on)

    def look(self):
        """Spares a test the wait for the next poll."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def undo(self):
        self.tap("#undo")
        self.tap("#agree")

    def choose(self, selector):
        """Something in the menu."""
        self.tap("#menu")
        self.tap(selector)

    def confirm(self, *, sent=True):
        self.tap("#confirm")
        self.tap("#agree")
        expect(self.page.locator("#confirm")).to_have_count(0)
        if sent:
            self.expect_sent()

    def expect_waiting(self, count):
        expect(self.page.locator("#waiting")).to_have_attribute("data-count", str(count))

    def expect_sent(self):
        self.expect_waiting(0)

    def expect_deal(self, number):
        expect(self.page.locator("h1:visible")).to_have_text(re.compile(rf"^\w+ {number}\b"))
