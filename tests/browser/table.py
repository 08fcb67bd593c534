"""Taps a sheet's page as a scorekeeper would, and counts the taps."""

import re

from playwright.sync_api import expect

from tests.factories import entry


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
            return self.tap("#sit-out")
        pad = "cards" if " " in hand else "values"
        if self.page.locator(f'[data-pad="{pad}"]').get_attribute("aria-pressed") != "true":
            self.tap(f'[data-pad="{pad}"]')
        for key in hand.replace("Hosn", "31").split():
            self.tap(f'[data-{pad[:-1]}="{key}"]')
        return None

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

    def undo(self):
        self.tap("#undo")
        self.tap("#agree")

    def choose(self, selector):
        """Something in the menu."""
        self.tap("#menu")
        self.tap(selector)

    def confirm(self):
        self.tap("#confirm")
        self.tap("#agree")
        expect(self.page.locator("#confirm")).to_have_count(0)

    def expect_waiting(self, count):
        expect(self.page.locator("#waiting")).to_have_attribute("data-count", str(count))

    def expect_sent(self):
        self.expect_waiting(0)

    def expect_deal(self, number):
        expect(self.page.locator("h1:visible")).to_have_text(re.compile(rf"^\w+ {number}\b"))
