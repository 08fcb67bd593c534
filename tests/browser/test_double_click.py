from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP
from tests.factories import PlayerFactory, UserFactory, organiser_of
from tests.match_days.checked_in import draw, evening

SEND_TWICE = """button => {
    const stopped = [];
    addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
    button.click();
    button.click();
    return stopped;
}"""


def test_form_that_waits_for_its_answer_is_not_sent_again(open_page):
    day, _players = evening(10)
    url = f"/organise/rounds/{draw(day).pk}/latecomer/"
    page = open_page(url, user=organiser_of(day.season), viewport=DESKTOP)
    page.get_by_label("Wer kommt?").fill(PlayerFactory(name="Fritz Spät").name)

    assert page.get_by_role("button", name="An den Tisch setzen").evaluate(SEND_TWICE) == [False, True]
    expect(page.locator("main")).to_contain_text("Wie weit Tisch 1 ist")


def test_second_click_on_the_next_page_does_not_undo_the_first(open_page):
    day, _players = evening(5)
    page = open_page(f"/organise/days/{day.pk}/desk/", user=organiser_of(day.season), viewport=DESKTOP)
    with page.expect_navigation():
        page.get_by_role("button", name="Ergebnisse zurückhalten").click()
    page.get_by_role("button", name="Ergebnisse freigeben").hover()
    page.evaluate("addEventListener('click', (event) => { window.stopped = event.defaultPrevented; })")

    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    assert page.evaluate("window.stopped") is True
    day.refresh_from_db()
    assert day.results_held


def test_invitation_is_made_once(open_page):
    page = open_page("/accounts/people/", user=UserFactory(admin=True), viewport=DESKTOP)
    page.get_by_label("Benutzername").fill("toni")

    assert page.get_by_role("button", name="Einladung erstellen").evaluate(SEND_TWICE) == [False, True]
    expect(page.get_by_role("heading", name="toni")).to_be_visible()
