"""One player's phone, from the projector's code to their prize."""

import pytest
from playwright.sync_api import expect

from league.actions.match_days.closing import close_round
from league.actions.match_days.money import set_prizes
from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from league.rules.prizes import PrizePlan
from league.views.match_days import projector
from tests.browser.helpers import DESKTOP, press, serious_faults
from tests.browser.test_public import ask_now
from tests.factories import UserFactory, entry
from tests.leagues import first_sheet, member, played_day, small_season
from tests.tournaments import StagePlan, draw, play_round, tournament

SMALL_SCREEN = {"width": 360, "height": 560}


def test_player_is_led_from_the_projectors_code_through_three_rounds_to_the_prize(
    open_page, live_server, settings, monkeypatch
):
    settings.PUBLIC_URL, encoded, qr_svg = live_server.url, [], projector.qr_svg
    monkeypatch.setattr(projector, "qr_svg", lambda url: encoded.append(url) or qr_svg(url))
    day, players = tournament(
        8, StagePlan("Vorrunde"), rules={"tokens": 1, "swimming": False}, published=True
    )
    set_prizes(day=day, prizes=[PrizePlan(rank=1, thing="Ein Laib Speck")], by=COMMAND)
    round_ = draw(day)
    wall = open_page(f"/organise/days/{day.pk}/projector/", user=UserFactory(admin=True), viewport=DESKTOP)
    expect(wall.locator("#my-page .qr")).to_have_count(1)
    wall.close()

    phone = open_page(encoded[0], viewport=SMALL_SCREEN)
    phone.get_by_role("searchbox").fill("01")
    press(phone, "Gast 01")
    mine = phone.locator("#mine")
    for number in (1, 2, 3):
        stint = players[0].stints.get(sheet__table__round=round_)
        expect(mine).to_contain_text(f"Runde {number}")
        expect(mine.locator(".my-seat dd")).to_have_text([str(stint.sheet.table.number), str(stint.seat + 1)])
        close_round(
            round=play_round(
                round_,
                lambda player, number=number: (
                    9 if player == players[0] else (number % 2 - 0.5) * player.pk / 999
                ),
            ),
            anyway=True,
            by=COMMAND,
        )
        round_ = number < 3 and draw(day)
        ask_now(phone)
        expect(mine.locator("dl:not(.my-seat) dd").last).to_have_text(str(3 * number))

    expect(mine.locator(".success")).to_contain_text("Ein Laib Speck")
    assert (serious_faults(phone), phone.context.cookies()) == ([], [])
    phone.goto(encoded[0])
    expect(mine).to_be_visible()
    press(phone, "Das bin ich nicht")
    expect(mine).to_be_hidden()


@pytest.fixture
def league(transactional_db):
    season = small_season(slug="liga", name="Bezirkswertung 2026/27")
    for number in range(30):
        member(f"Franziska Gast {number:02}", "SV Unterau", "Damen")
    tables = {
        f"Franziska Gast {n:02}, Franziska Gast {n + 1:02}": [f"{30 - n // 5}*, 9"] for n in range(0, 30, 2)
    }
    return played_day(season, tables)


def test_first_screen_of_the_standings_shows_eight_players(open_page, league):
    page = open_page("/seasons/liga/", viewport=SMALL_SCREEN)

    eighth = page.locator("#ranking tbody tr").nth(7).bounding_box()

    assert eighth["y"] + eighth["height"] <= SMALL_SCREEN["height"]


def test_standings_open_at_my_row_and_keep_it_still(open_page, league):
    page = open_page(f"/players/{member('Franziska Gast 01').pk}/", viewport=SMALL_SCREEN)
    press(page, "Das bin ich")
    page.goto("/seasons/liga/")
    row = page.locator("tr[aria-current]")
    expect(row).to_be_in_viewport()
    before = row.bounding_box()["y"]

    correct_deal(deal=first_sheet(league).deals.get(), entry=entry("30*, 10"), reason="Vertippt", by=COMMAND)
    ask_now(page)

    expect(row).to_contain_text("10,00")
    assert row.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_search_outlasts_a_change_of_category(open_page, league):
    page = open_page("/seasons/liga/", viewport=SMALL_SCREEN)
    page.get_by_role("searchbox").fill("17, F.")
    page.locator("summary").click()
    page.locator("details").get_by_role("link", name="Damen").click()

    expect(page.locator("summary")).to_contain_text("Damen")
    expect(page.locator("#ranking tbody tr:visible th a")).to_have_text(["Franziska Gast 17"])


@pytest.mark.parametrize("chosen", ["", "?top=10", "?ranking=clubs"])
def test_embedded_frame_fits_its_rows(open_page, league, chosen):
    page = open_page(f"/seasons/liga/share/{chosen}", viewport=SMALL_SCREEN)
    needed = page.frame_locator(".preview").locator("#standings").bounding_box()["height"]

    assert 0 < int(page.locator(".preview").get_attribute("height")) - needed < 130 + needed / 5
