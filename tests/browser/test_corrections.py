from django.urls import reverse
from playwright.sync_api import expect

from league.models import Player
from tests.browser.helpers import DESKTOP, scrolls_sideways, serious_faults
from tests.browser.table import Table
from tests.factories import SeasonFactory, UserFactory, season_sheet

ROWS = ("20*, 19, 18, 17, 16", "24, 28*, 26, 27, 25")


def expect_first(standings, name, points):
    first = standings.locator("#ranking tbody tr").first
    expect(first).to_have_id(f"player-{Player.objects.get(name=name).pk}")
    expect(first.get_by_text(points, exact=True)).to_be_visible()


def test_sheet_is_played_into_the_standings_and_corrected_by_an_admin(open_page):
    sheet = season_sheet(SeasonFactory(), deals=2)
    table = Table(open_page(sheet.table_url))
    table.play(*ROWS)
    table.expect_sent()
    table.confirm()
    standings = open_page(sheet.season.get_absolute_url())
    expect_first(standings, "Bert", "48")

    page = open_page(reverse("sheet_corrections", args=[sheet.public_id]), user=UserFactory(admin=True))
    page.get_by_role("link", name="Spiel 1").click()
    page.get_by_label("Emil", exact=True).click()
    Table(page).tap_hand("30")
    page.get_by_label("Grund").fill("Falsch abgelesen")
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("button", name="Folgen anzeigen").click()
    expect(page.get_by_text("Der Sieg wechselt: Emil statt Bert.")).to_be_visible()
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("button", name="Speichern").click()

    expect(page.get_by_role("row", name="Emil 41 55")).to_be_visible()
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    standings.reload()
    expect_first(standings, "Emil", "55")
    standings.goto(sheet.get_absolute_url())
    expect(standings.locator("#corrections")).to_contain_text("Falsch abgelesen")


def test_django_admin_finds_and_corrects_a_deal_under_the_policy(open_page):
    sheet = season_sheet(SeasonFactory(), *ROWS)
    page = open_page("/admin/", user=UserFactory(admin=True), viewport=DESKTOP)
    complaints = []
    page.on(
        "console",
        lambda message: "Content Security Policy" in message.text and complaints.append(message.text),
    )

    page.get_by_role("link", name="Listen", exact=True).click()
    page.locator("#searchbar").fill("cilli")
    page.locator("#searchbar").press("Enter")
    page.wait_for_url("**/?q=cilli")
    page.get_by_role("link", name="Tisch 1").click()
    page.get_by_role("link", name="Spiel 1").click()
    page.get_by_label("Emil").fill("HA HK H9")
    page.get_by_label("Grund").fill("Falsch abgelesen")
    page.get_by_role("button", name="Speichern").click()

    expect(page.locator(".messagelist .success")).to_be_visible()
    page.goto(sheet.season.get_absolute_url())
    expect_first(page, "Emil", "55")
    assert complaints == []
