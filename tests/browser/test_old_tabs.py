from playwright.sync_api import expect

from league.actions.match_days.days import remove_match_day
from league.actions.writing import COMMAND
from tests.browser.helpers import serious_faults
from tests.factories import organiser_of
from tests.match_days.checked_in import evening


def test_check_in_of_a_removed_day_says_so_at_the_next_search(open_page):
    day, _players = evening(1)
    page = open_page(f"/organise/days/{day.pk}/check-in/", user=organiser_of(day.season))
    remove_match_day(day=day, by=COMMAND)

    page.get_by_label("Wer ist gekommen?").fill("Anna")

    expect(page.get_by_text("Dieser Spieltag wurde entfernt.")).to_be_visible()
    page.wait_for_load_state()
    assert serious_faults(page) == []
