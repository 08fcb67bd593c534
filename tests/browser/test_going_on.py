from django.urls import reverse
from playwright.sync_api import expect

from league.models import Sheet
from tests.browser.helpers import scrolls_sideways, serious_faults
from tests.factories import organiser_of
from tests.tournaments import StagePlan, draw, play_round, play_sheet, tournament


def test_a_tie_across_the_line_is_played_off_from_the_desk(open_page):
    first = StagePlan("Vorrunde", 1, table_size=5, going_on=2)
    day, players = tournament(5, first, StagePlan("Finale", 1), preset="bezirkswertung")
    play_round(draw(day), dict(zip(players, [3, 2, 2, 2, 1], strict=True)).get)
    desk = reverse("desk", args=[day.pk])
    page = open_page(desk, user=organiser_of(day.season))
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)

    page.get_by_role("link", name="Los", exact=True).click()
    expect(page.locator("[name=drawn_1]")).to_be_visible()
    page.get_by_label("Es gibt ein Stechen").check()
    expect(page.locator("[name=drawn_1]")).to_be_hidden()
    assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
    page.get_by_label("Gast 02").uncheck()
    page.locator(".settle-tie button").click()
    expect(page.locator("h1")).to_contain_text("Stechen")
    play_sheet(Sheet.objects.last(), lambda player: player.pk)

    page.goto(desk)
    page.locator("#going-on-1 a.primary").click()
    expect(page.locator("#entrants")).to_have_text("Gast 01, Gast 04")
