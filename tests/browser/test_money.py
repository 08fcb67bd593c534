from django.urls import reverse
from playwright.sync_api import expect

from league.queries.results.pot import pot_of, prizes_of
from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.browser.test_printing import found_on, printed
from tests.factories import organiser_of
from tests.leagues import member
from tests.tournaments import StagePlan, draw, play_round, tournament


def test_an_evening_from_the_fee_to_the_cash_sheet(open_page):
    stage = StagePlan("Runde", round_count=1, table_size=5)
    day, _players = tournament(4, stage, preset="bezirkswertung")
    member("Resi Huber", None, "Damen")
    page = open_page(reverse("organise_day", args=[day.pk]), user=organiser_of(day.season))

    page.get_by_role("link", name="Startgeld und Preise").click()
    page.get_by_label("Startgeld", exact=True).fill("12,50")
    page.get_by_role("group", name="Letzter Platz").get_by_label("Sachpreis").fill("Ein Ring Lyoner")
    page.get_by_role("group", name="Damen").get_by_label("Betrag").fill("€ 5")
    page.get_by_text("Vorschlag machen lassen").click()
    page.get_by_label("Für einen Topf von").fill("55.–")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="1. Rang").get_by_label("Betrag")).to_have_value("25")
    page.get_by_role("group", name="1. Rang").get_by_label("Sachpreis").fill("Wanderpokal")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Die Preise übersteigen den Topf um 55,00 €")).to_be_visible()
    assert (serious_faults(page), scrolls_sideways(page), len(prizes_of(day))) == ([], False, 5)

    page.get_by_role("link", name="Anwesenheit", exact=True).click()
    page.get_by_label("Wer ist gekommen?").fill("Resi Huber")
    page.keyboard.press("Enter")
    page.locator("#till").get_by_role("form", name="Resi Huber").get_by_role("button").dblclick()
    expect(page.locator("#till")).to_contain_text("In der Kasse: 12,50 €")
    for number in (1, 2, 3, 4):
        page.get_by_role("form", name=f"Gast 0{number}").get_by_role("button", name="kassieren").click()
        expect(page.locator("#till")).to_contain_text(f"{number + 1} haben bezahlt")
    assert (serious_faults(page), scrolls_sideways(page), pot_of(day)) == ([], False, 62_50)

    play_round(draw(day))
    page.goto(reverse("money", args=[day.pk]))
    assert not scrolls_sideways(page)
    texts = ["Ausbezahlt 55,00 €", "Bleibt im Topf 7,50 €", "Unterschrift", "In der Kasse: 62,50 €"]
    assert found_on(printed(page, "print_cash_sheet", day), texts) == [texts[:3], texts[3:]]
