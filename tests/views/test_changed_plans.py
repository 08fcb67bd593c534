"""A draw is taken back, an evening is called off, the venue has fewer tables."""

import pytest
from django.urls import reverse

from league.actions.check_in import add_fillers, check_in, check_out
from league.actions.writing import COMMAND
from tests.evenings import draw, evening
from tests.factories import organiser_of
from tests.views.sending import send
from tests.views.steps import text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def day(client):
    day, _players = evening(10)
    client.force_login(organiser_of(day.season))
    return day


def test_pages_of_a_draw_that_was_taken_back_say_so(client, day):
    round_id = draw(day).pk
    discard = reverse("discard_round", args=[round_id])
    client.post(discard)

    assert "Diese Auslosung wurde zurückgenommen." in text_of(client.post(discard, follow=True))
    for name in ("redraw", "organise_round", "latecomer"):
        assert client.get(reverse(name, args=[round_id])).url == reverse("organise")


def test_pages_of_a_removed_day_lead_to_the_start(client, day):
    remove = reverse("remove_day", args=[day.pk])
    client.post(remove)

    assert client.post(remove).url == reverse("organise")
    for name in ("edit_day", "organise_day"):
        assert client.get(reverse(name, args=[day.pk])).url == reverse("organise")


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
