import uuid

import pytest
from django.urls import reverse

from league.actions.match_days.check_in import check_in
from league.actions.writing import COMMAND
from league.models import Adjustment, Season
from league.queries.results.standings import day_standings
from tests.factories import PlayerFactory, UserFactory, play
from tests.match_days.checked_in import seated
from tests.match_days.hall import DEAL, hall, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def sheet(client):
    client.force_login(UserFactory(admin=True))
    _, (sheet,) = hall(tables=1)
    play(sheet, DEAL)
    return sheet


def give(client, sheet, **changes):
    form = {
        "player": seated(sheet)[0].pk,
        "kind": "penalty",
        "points": "10",
        "reason": "Verspätet",
        "form_id": uuid.uuid4(),
    }
    return client.post(reverse("adjustments", args=[sheet.match_day.pk]), form | changes)


def first_seats_line(sheet):
    player = seated(sheet)[0].pk
    score = next(
        row.score for row in day_standings(sheet.match_day, public=True) if row.score.player == player
    )
    return score.games, score.halves


@pytest.mark.parametrize(
    ("kind", "points", "halves"),
    [("penalty", "10", 38), ("penalty", "-10", 38), ("bonus", "2,5", 63), ("bonus", "½", 59)],
)
def test_adjustment_changes_the_total_and_is_no_game(client, sheet, kind, points, halves):
    give(client, sheet, kind=kind, points=points)

    assert first_seats_line(sheet) == (1, halves)


def test_adjustment_sent_twice_counts_once(client, sheet):
    form_id = uuid.uuid4()

    for sent in (form_id, form_id, uuid.uuid4()):
        give(client, sheet, form_id=sent)

    assert Adjustment.objects.count() == 2


@pytest.mark.parametrize(
    "changes",
    [
        {"points": "0"},
        {"points": "1,3"},
        {"points": "999999999"},
        {"points": "9" * 5000},
        {"points": "-3", "kind": "bonus"},
        {"reason": " "},
        {"reason": "a\0b"},
        {"player": 10**30},
    ],
)
def test_adjustment_with_bad_input_is_refused(client, sheet, changes):
    response = give(client, sheet, **changes)

    assert (response.status_code, "errorlist" in response.text, Adjustment.objects.count()) == (200, True, 0)


def test_adjustment_for_a_filler_is_refused(client, sheet):
    filler = PlayerFactory()
    check_in(day=sheet.match_day, player=filler, ranked=False, by=COMMAND)

    give(client, sheet, player=filler.pk)

    assert not Adjustment.objects.exists()


def test_adjustment_in_a_closed_season_is_refused_and_keeps_the_reason(client, sheet):
    Season.objects.update(closed=True)

    response = give(client, sheet)

    assert ('value="Verspätet"' in response.text, Adjustment.objects.count()) == (True, 0)


def test_withdrawn_adjustment_stays_listed_and_no_longer_counts(client, sheet):
    give(client, sheet)
    url = reverse("withdraw_adjustment", args=[sheet.match_day.pk, Adjustment.objects.get().pk])

    client.post(url)
    page = text_of(client.post(url, follow=True))

    assert first_seats_line(sheet) == (1, 58)
    assert "−10Verspätet" in page
    assert sheet.season.changes.filter(action="withdraw_adjustment").count() == 1
