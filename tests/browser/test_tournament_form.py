from playwright.sync_api import expect

from league.models import Season
from tests.browser.helpers import press, scrolls_sideways, serious_faults
from tests.factories import organiser_of


def test_form_shows_only_what_the_form_of_play_needs_on_a_phone(open_page):
    page = open_page("/organise/new-tournament/", user=organiser_of())
    page.get_by_label("Name", exact=True).fill("Probeturnier")
    page.get_by_text("Runden, Tische und Punkte").click()
    expect(page.get_by_label("Spieler im Finale")).to_be_hidden()

    page.get_by_label("Runden auf Punkte, dann ein Finale").check()
    expect(page.get_by_label("Spieler im Finale")).to_be_visible()
    expect(page.locator("[name=place_points]")).to_be_hidden()
    expect(page.locator("[name=tokens]")).to_be_disabled()

    page.get_by_label("K. o.:").check()
    expect(page.locator("#sentences")).to_contain_text("Halbfinale: 1 Runde zu 1 Partie, 8 Spieler")
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    press(page, "Speichern")

    expect(page.get_by_role("heading", name="Finale: Runde 4", exact=True)).to_be_visible()
    assert Season.objects.get().stages.count() == 4
