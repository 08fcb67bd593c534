"""The live pages of the hall, and typing in a paper sheet."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from league.actions.match_days.table_cards import issue_cards
from league.actions.results.holding import hold_results
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import MatchDay, Player
from tests.browser.helpers import DESKTOP, scrolls_sideways, serious_faults
from tests.factories import UserFactory, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of
from tests.match_days.hall import DEAL, hall


@pytest.fixture
def organise(open_page):
    def organise(name, *arguments, **options):
        return open_page(reverse(name, args=arguments), user=UserFactory(admin=True), **options)

    return organise


def test_waiting_card_opens_its_sheet_once_the_round_is_drawn(open_page):
    day, _ = evening(5, date=evening_date())
    issue_cards(day=day, count=1, by=COMMAND)
    page = open_page(reverse("table_card", args=[day.cards.get().key]))
    expect(page.get_by_text("Die Plätze sind noch nicht ausgelost.")).to_be_visible()

    (sheet,) = sheets_of(draw(day))

    expect(page).to_have_url(sheet.table_url)


def test_desk_follows_the_tables_and_is_accessible(organise):
    day, (sheet, _) = hall()
    page = organise("desk", day.pk)

    play(sheet, DEAL, DEAL)

    expect(page.locator("#table-1-1")).to_contain_text("2 von 2 Spielen")
    expect(page.locator("#attention")).to_contain_text("nicht bestätigt")
    assert (scrolls_sideways(page), serious_faults(page)) == (False, [])


def test_projector_turns_by_itself_and_recovers_after_a_network_drop(organise):
    day, (sheet, _) = hall(deals=30)
    play(sheet, DEAL)
    page = organise("projector", day.pk, viewport=DESKTOP)
    page.clock.install()
    page.reload()
    slide, offline = page.locator(".slide:visible"), page.locator("[data-live-offline]")

    page.context.set_offline(True)
    page.clock.fast_forward(10_000)
    expect(offline).to_be_visible()
    for heading in ("Runde 1", "Tageswertung", "Wer sitzt wo"):
        expect(slide.locator("h2")).to_contain_text(heading)
        page.clock.fast_forward(10_000)

    play(sheet, DEAL)
    hold_results(day=day, by=COMMAND)
    page.context.set_offline(False)

    expect(page.locator("#progress-1-1")).to_contain_text("2 / 30")
    expect(page.locator("#ranking-1")).to_have_count(0)
    expect(offline).to_be_hidden()
    expect(slide).to_have_count(1)


@pytest.mark.parametrize(
    "screen", [{"width": 1920, "height": 1080}, {"width": 1024, "height": 768}], ids=["wide", "old"]
)
def test_projector_fits_a_full_slide_in_large_type(organise, screen):
    day, (sheet, *_) = hall(tables=5)
    Player.objects.filter(pk=seated(sheet)[0].pk).update(name="Anna Schwarzenberger", addition="Oberdorf")
    page = organise("projector", day.pk, viewport=screen)
    expect(page.locator(".slide:visible")).to_have_count(1)

    sizes = page.locator(".slide:visible .name").evaluate_all(
        """(names) => names.map((name) => ({
            fits: name.scrollWidth <= name.clientWidth && name.getBoundingClientRect().bottom < innerHeight,
            share: parseFloat(getComputedStyle(name).fontSize) / innerHeight,
        }))"""
    )

    assert {size["fits"] for size in sizes} == {True}
    assert max(size["share"] for size in sizes) > 1 / 30


def test_prize_giving_reveals_step_by_step_and_keeps_its_place_over_a_reload(organise):
    day, (sheet,) = hall(tables=1, results_held=True)
    play(sheet, "30*, 29, 28, 27, 26")
    page = organise("prize_list", day.pk, viewport=DESKTOP)
    heading = page.locator(".slide:visible h2")
    expect(heading).to_have_text("Siegerehrung")

    page.mouse.dblclick(600, 700)
    expect(heading).to_have_text("5. Rang")
    for key in ("PageDown", "Enter", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    page.reload()
    expect(heading).to_have_text("3. Rang")

    for _ in range(6):
        page.keyboard.press("PageDown")
    expect(heading).to_have_text("Wir gratulieren!")
    assert (MatchDay.objects.get().results_held, serious_faults(page)) == (True, [])

    page.keyboard.press("Enter")
    expect(page.locator("#ranking-1")).to_have_count(1)


def test_paper_sheet_is_typed_blind_and_survives_a_reload(organise):
    _, (sheet,) = hall(tables=1, deals=3)
    page = organise("paper_deals", sheet.public_id, viewport=DESKTOP)
    expect(page.locator(".paper-grid input:focus")).to_have_count(1)

    page.keyboard.type("28*930,f-" + "20\n30.5+\n19 18 23" + "1010101010?")
    page.reload()

    cells = page.locator(".paper-grid input:not([type])")
    assert cells.evaluate_all("(cells) => cells.map((cell) => cell.value)") == [
        *("28*", "9", "30½", "f", "-"),
        *("20", "30½*", "19", "18", "23"),
        *["10"] * 5,
    ]
    expect(page.locator("[data-sum]")).to_have_text(["59", "50½", "59½", "58½", "?"])

    page.get_by_role("button", name="Spiele speichern").click()
    expect(page.locator("[name=hand_2_4][aria-invalid=true]")).to_be_focused()
    assert serious_faults(page) == []
    page.keyboard.type("24")
    page.get_by_role("button", name="Spiele speichern").click()

    expect(page.locator("tbody td:last-child")).to_have_text(["59", "50½", "59½", "58½", "34"])
