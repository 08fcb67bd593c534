"""The desk types slips in by keyboard alone."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.factories import UserFactory
from tests.match_days.hall import hall
from tests.match_days.test_slips import points, prize_evening


def desk(open_page, day):
    page = open_page(reverse("slips", args=[day.pk]), user=UserFactory(admin=True))
    expect(page.locator("#table")).to_be_focused()
    return page


def send(page, keys):
    with page.expect_navigation():
        page.keyboard.type(keys)


def test_token_slip_takes_its_figures_and_three_more_keys(open_page):
    day, (first, second) = prize_evening()
    page = desk(open_page, day)

    send(page, "2\n123421341224\n")

    assert points(second) == [44, 38, 26, 12]
    expect(page.locator("[data-saved]")).to_contain_text("Tisch 2")
    expect(page.locator("#table")).to_be_focused()

    # An unknown table, a slip of the finger, Enter out of habit, and places that are no ranking.
    page.keyboard.type("9\n")
    expect(page.locator("[data-no-table]")).to_be_visible()
    page.keyboard.type("1\n13")
    page.keyboard.press("Backspace")
    send(page, "2\n3\n4\n12341223\n")
    expect(page.locator("[aria-invalid=true]")).to_be_focused()
    assert (scrolls_sideways(page), serious_faults(page)) == (False, [])
    send(page, "4\n")

    assert points(first) == [48, 34, 26, 12]


def test_points_slip_takes_enter_after_each_figure(open_page):
    day, (sheet, _other) = hall(deals=20)
    page = desk(open_page, day)

    page.keyboard.type("2\n444")
    page.keyboard.press("Escape")
    send(page, "1\n512\n498,5\n430\n401\n399\n")

    assert points(sheet) == [512, 498.5, 430, 401, 399]
    expect(page.locator("#table")).to_be_focused()
