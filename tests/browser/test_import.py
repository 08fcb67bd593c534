from django.urls import reverse
from playwright.sync_api import expect

from league.models import Player, Sheet
from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.factories import EXAMPLES, PlayerFactory, SeasonFactory, organiser_of


def test_import_with_a_question_and_a_lost_connection(open_page):
    season = SeasonFactory()
    PlayerFactory(name="Sepp Mueller")
    page = open_page(reverse("import_files", args=[season.slug]), user=organiser_of(season))

    page.locator("#files").set_input_files(EXAMPLES / "refused/unknown_card.csv")
    page.get_by_role("button", name="Vorschau zeigen").click()
    expect(page.get_by_role("alert")).to_contain_text("unknown_card.csv: Zeile 3, Spiel 2, Bert")
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)

    page.locator("#files").set_input_files(EXAMPLES / "as-saved/workbook.xlsx")
    page.get_by_role("button", name="Vorschau zeigen").click()
    expect(page.get_by_label("Sepp Mueller")).to_be_checked()
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)

    page.route("**/preview/*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Jetzt einlesen").click()
    expect(page.get_by_role("alert")).to_contain_text("Die Verbindung ist abgerissen")
    page.get_by_role("button", name="Jetzt einlesen").click()
    expect(page.get_by_role("status")).to_contain_text("Alles ist eingelesen")

    assert (Player.objects.count(), Sheet.objects.get().deal_count) == (5, 90)
