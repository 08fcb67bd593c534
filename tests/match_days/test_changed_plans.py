"""A draw is taken back, an evening is called off, the venue has fewer tables."""

import pytest
from django.urls import reverse

from league.actions.match_days.check_in import add_fillers, check_in, check_out
from league.actions.match_days.closing import lock_sheet
from league.actions.writing import COMMAND
from tests.corrections.steps import text_of
from tests.doors.routes import site_routes
from tests.factories import organiser_of
from tests.match_days.checked_in import draw, evening, sheets_of
from tests.sending import send

pytestmark = pytest.mark.django_db


@pytest.fixture
def day(client):
    day, _players = evening(10)
    client.force_login(organiser_of(day.season))
    return day


def answers_to(client, argument, **values):
    """The status and text of every organiser's route that takes that argument, each answer once."""
    values |= {"deal_id": 1, "adjustment_id": 1}
    routes = [route for route in site_routes() if argument in route.arguments]
    paths = [route.path(values) for route in routes if set(route.arguments) <= set(values)]
    pages = [client.get(path) for path in paths if path.startswith("/organise/")]
    pages = [client.post(page.request["PATH_INFO"]) if page.status_code == 405 else page for page in pages]
    return {(page.status_code, str(page.context["sentence"])) for page in pages}


@pytest.mark.parametrize("logged", [False, True])
def test_pages_of_a_draw_that_was_taken_back_say_so(client, day, logged):
    round_ = draw(day)
    sheet = sheets_of(round_)[0]
    if logged:
        lock_sheet(sheet=sheet, by=COMMAND)
    client.post(reverse("discard_round", args=[round_.pk]))

    gone = {(404, "Diese Auslosung wurde zurückgenommen.")}
    assert answers_to(client, "round_id", day_id=day.pk, round_id=round_.pk) == gone
    assert answers_to(client, "sheet_id", sheet_id=sheet.public_id) == gone


def test_pages_of_a_removed_day_say_so_and_lead_on(client, day):
    client.post(reverse("remove_day", args=[day.pk]))

    assert answers_to(client, "day_id", day_id=day.pk, round_id=1) == {
        (404, "Dieser Spieltag wurde entfernt.")
    }
    assert "Zu den Saisonen und Spieltagen" in text_of(client.get(reverse("desk", args=[day.pk])))


def test_fewer_tables_are_refused_while_someone_present_is_fixed_beyond_them(client, day):
    player, url = day.attendances.first().player, reverse("edit_day", args=[day.pk])
    check_in(day=day, player=player, fixed_table=4, by=COMMAND)
    draw(day)

    assert f"nicht mehr: {player} (4)." in text_of(send(client, url, table_count=3))
    day.refresh_from_db()
    assert day.table_count is None

    check_out(day=day, player=player, by=COMMAND)
    send(client, url, table_count=3)
    day.refresh_from_db()
    assert (day.table_count, day.attendances.get(player=player).fixed_table) == (3, None)


def test_draw_names_the_filler_who_is_not_needed(client, day):
    add_fillers(day=day, names=["Wirt"], by=COMMAND)

    assert "nicht als Aushilfe gebraucht: Wirt" in text_of(client.get(reverse("draw", args=[day.pk])))


def test_todays_standing_is_offered_from_the_second_round(client, day):
    url = reverse("draw", args=[day.pk])
    assert "heutigen Stand" not in text_of(client.get(url))
    draw(day)
    assert "heutigen Stand" in text_of(client.get(url))
