import re

from playwright.sync_api import expect

from league.models import Sheet
from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.factories import PlayerFactory, SeasonFactory, UserFactory


def test_scorekeeper_picks_types_and_orders_the_players(open_page):
    PlayerFactory(name="Anna Öller")
    PlayerFactory(name="Sepp Müller")
    SeasonFactory(name="Winterliga")
    page = open_page("/new/", user=UserFactory())

    page.get_by_label("Winterliga").check()
    expect(page.get_by_text("Hausregeln")).to_be_hidden()
    page.get_by_label("Freundschaftsspiel").check()
    page.get_by_label("Hosenabe").check()
    page.get_by_text("Hausregeln").click()
    expect(page.get_by_label("Anzahl der Karten")).to_contain_text("36 (laut Regelwerk)")
    page.get_by_label("Marken pro Spieler").select_option("2")

    page.get_by_role("button", name="Anna Öller").click()
    page.get_by_role("textbox", name="Platz 2").fill("muel")
    page.get_by_role("button", name="Sepp Müller").click()
    page.get_by_role("textbox", name="Platz 3").fill("Gast")
    page.get_by_role("button", name="Platz 3: nach oben").click()
    page.get_by_label("Platz 2: gibt zuerst").check()
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("button", name="Liste beginnen").click()

    expect(page).to_have_url(re.compile("/t/"))
    sheet = Sheet.objects.get()
    assert [stint.player.name for stint in sheet.stints.all()] == ["Anna Öller", "Gast", "Sepp Müller"]
    assert (sheet.preset, sheet.rules.tokens, sheet.first_dealer) == ("hosenabe", 2, 1)


def test_start_form_shows_a_whole_table_and_a_double_tap_seats_one_player(open_page):
    for name in ("Anna Öller", "Berta Öller"):
        PlayerFactory(name=name)
    page = open_page("/new/", user=UserFactory())

    page.get_by_role("button", name="Anna Öller").dblclick()

    seats = page.get_by_role("textbox", name="Platz").all()
    assert [seat.input_value() for seat in seats] == ["Anna Öller", "", "", "", "", ""]


def test_errors_and_questions_stand_at_their_names_and_the_form_goes_on_working(open_page):
    PlayerFactory(name="Sepp Mayr")
    SeasonFactory(name="Winterliga")
    page = open_page("/new/", user=UserFactory())
    expect(page.get_by_text("Hausregeln")).to_be_hidden()
    page.get_by_label("Winterliga").check()
    for number, name in enumerate(("Hans", "Eva", "Hans", "Sepp Meier", "Resi"), 1):
        page.get_by_role("textbox", name=f"Platz {number}").fill(name)
    page.get_by_role("button", name="Liste beginnen").click()

    twice = page.get_by_text("Hans steht zweimal")
    expect(twice).to_be_in_viewport()
    assert twice.bounding_box()["width"] > 200
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("textbox", name="Platz 3").fill("Toni")
    page.get_by_role("radio", name="Sepp Mayr").check()
    page.get_by_label("Platz 4: gibt zuerst").check()
    page.get_by_role("button", name="Platz 4: nach oben").click()
    page.get_by_role("button", name="Liste beginnen").click()

    expect(page).to_have_url(re.compile("/t/"))
    sheet = Sheet.objects.get()
    assert [stint.player.name for stint in sheet.stints.all()] == ["Hans", "Eva", "Sepp Mayr", "Toni", "Resi"]
    assert sheet.first_dealer == 2
