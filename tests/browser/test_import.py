from django.urls import reverse
from playwright.sync_api import expect

from league.models import Player, Sheet
from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.factories import EXAMPLES, PlayerFactory, SeasonFactory, organiser_of
from tests.transfer.imports import totals
from tests.transfer.test_club_lists import LISTS, RESULTS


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


def test_clubs_lists_are_read_as_their_grid_shows(open_page):
    seasons = {name: SeasonFactory() for name in (*RESULTS, "sign-up-form.csv")}
    page = open_page("/", user=organiser_of(*seasons.values()))

    for name, season in seasons.items():
        games, expected = RESULTS.get(name, (None, None))
        page.goto(reverse("import_files", args=[season.slug]))
        page.locator("#files").set_input_files(LISTS / name)
        page.get_by_role("button", name="Vorschau zeigen").click()
        if games:
            page.get_by_label("Wie viele Spiele").fill(str(games))
            page.keyboard.press("Enter")
        if expected:
            page.get_by_label("Gespielt am").fill("2025-11-14")
        page.get_by_role("button", name="Jetzt einlesen").click()
        expect(page.get_by_role("status")).to_contain_text("Alles ist eingelesen")

        assert totals(season) == expected if expected else season.memberships.count() == 3


def test_grid_follows_each_choice_at_once(open_page):
    season = SeasonFactory()
    page = open_page(reverse("import_files", args=[season.slug]), user=organiser_of(season))
    page.get_by_text("Oder Zellen aus Excel einfügen").click()
    page.locator("textarea").fill("Wer\tWoher\tSpiele\tPunkte\nAnna\tAu\t30\t801\nTest\tAu\t30\t700")
    page.get_by_role("button", name="Vorschau zeigen").click()
    expect(page.get_by_role("alert")).to_contain_text("Keine Spalte wurde als Namen erkannt")

    page.get_by_label("A Wer").select_option("name")
    page.get_by_label("Gespielt am").fill("2025-11-14")
    page.get_by_label("B Woher").select_option("club")
    page.get_by_label("3", exact=True).uncheck()

    expect(page.locator(".parts")).to_contain_text("Summen, 1 Spieler: Anna 801")
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("button", name="Jetzt einlesen").click()
    expect(page.locator("#past-imports")).to_contain_text("1 neuer Spieler")
    assert [(one.name, one.club.name) for one in Player.objects.all()] == [("Anna", "Au")]
