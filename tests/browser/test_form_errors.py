from playwright.sync_api import expect

from tests.browser.table import SMALL_SCREEN
from tests.factories import PlayerFactory, organiser_of
from tests.match_days.hall import hall


def test_question_far_down_a_returned_form_is_in_sight(open_page):
    day, (sheet,) = hall(tables=1)
    PlayerFactory(name="Otto Berger")
    path = f"/organise/sheets/{sheet.public_id}/seating/"
    page = open_page(path, user=organiser_of(day.season), viewport=SMALL_SCREEN)

    page.select_option("[name=substitute-leaving]", index=1)
    page.fill("[name=substitute-who]", "Otto Bergr")
    page.fill("[name=substitute-from_deal]", "2")
    page.click("[value=substitute]")

    expect(page.get_by_text("Wer ist „Otto Bergr“?")).to_be_in_viewport()
