import pytest
from django.urls import reverse

from league.actions.corrections.sheet_corrections import void_sheet
from league.actions.match_days.play_offs import record_lot, start_play_off
from league.actions.match_days.totals import Total, enter_totals
from league.actions.results.holding import hold_results
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.models import Change, Round
from league.queries.match_days.loose_ends import ranked_otherwise
from league.queries.match_days.ties import final_ties
from league.queries.results.standings import day_standings, lines_of, season_standings
from tests.factories import organiser_of
from tests.leagues import member, played_day, small_season
from tests.match_days.hall import text_of
from tests.tournaments import play_sheet, ranking

pytestmark = pytest.mark.django_db
TIED = [(1, "Anna", 20), (1, "Bert", 20), (1, "Cilli", 20), (4, "Dora", 10)]


@pytest.fixture
def day(client):
    season = small_season(rules={"knock_bonus": 0})
    client.force_login(organiser_of(season))
    return played_day(season, {"Anna, Bert, Cilli, Dora": ["20, 20, 20, 10"]})


def named(names):
    return list(map(member, names.split()))


def later_wins(player):
    return player.pk


def ranks(rows):
    return {row.name: row.score.rank for row in rows}


def test_a_play_off_orders_its_players_ahead_of_the_others_and_adds_nothing(client, day):
    before = lines_of([day.pk])
    sheet = start_play_off(day=day, players=named("Bert Cilli"), by=COMMAND)
    assert ranking(day.season) == TIED

    play_sheet(sheet, later_wins)

    assert ranking(day.season) == [(1, "Cilli", 20), (2, "Bert", 20), (3, "Anna", 20), (4, "Dora", 10)]
    assert {row.score.games for row in season_standings(day.season, public=True)} == {1}
    assert ranks(day_standings(day, public=True)) == {"Anna": 1, "Bert": 1, "Cilli": 1, "Dora": 4}
    assert lines_of([day.pk]) == before
    assert ranked_otherwise(day) == []
    page = text_of(client.get(day.season.get_absolute_url()))
    assert "Cilli Platz 1 im Stechen" in page
    assert "Anna Nicht im Stechen" in page
    on_sheet = text_of(client.get(sheet.get_absolute_url()))
    assert "bringt keine Punkte" in on_sheet
    assert "überzählig" not in on_sheet


def test_a_play_off_from_paper_counts_until_it_is_voided(day):
    anna, bert, cilli = players = named("Anna Bert Cilli")
    sheet = start_play_off(day=day, players=players, settles=Round.Settles.MATCH_DAY, by=COMMAND)

    enter_totals(
        sheet=sheet,
        totals={anna.pk: Total(3, 120), bert.pk: Total(3, 140), cilli.pk: Total(3, 140)},
        by=COMMAND,
    )
    assert ranks(day_standings(day, public=True)) == {"Bert": 1, "Cilli": 1, "Anna": 3, "Dora": 4}
    void_sheet(sheet=sheet, reason="Falsche Spieler", by=COMMAND)

    assert ranks(day_standings(day, public=True))["Anna"] == 1


def test_a_held_days_lot_is_held_too(day):
    last = played_day(day.season, {"Emil, Dora": ["10, 11"]})
    hold_results(day=last, by=COMMAND)

    record_lot(day=last, players=named("Bert Anna"), by=COMMAND)

    assert ranks(season_standings(day.season, public=True))["Anna"] == 1
    assert ranks(season_standings(day.season, public=False))["Anna"] == 3


@pytest.mark.parametrize("names", ["Anna", "Anna Anna", "Anna Dora"])
def test_only_tied_players_play_off(day, names):
    with pytest.raises(Refused):
        start_play_off(day=day, players=named(names), by=COMMAND)

    assert day.rounds.count() == 1


def test_a_play_off_is_started_once(day):
    start_play_off(day=day, players=named("Anna Bert"), by=COMMAND)

    with pytest.raises(Refused, match="noch nicht zu Ende"):
        start_play_off(day=day, players=named("Anna Bert"), by=COMMAND)


def test_the_desk_points_out_a_tie_for_a_prize_and_a_lot_can_be_taken_back(client, day):
    desk, ties = (reverse(name, args=[day.pk]) for name in ("desk", "ties"))
    settle = f"{reverse('settle_tie', args=[day.pk])}?tie={final_ties(day)[0].key}"
    bert = member("Bert").pk
    assert "Rang 1 mit 20 Punkten: Anna, Bert, Cilli" in text_of(client.get(desk))

    for wrong in ({}, {"drawn_2": bert}, {"drawn_1": bert, "drawn_2": bert}):
        assert client.post(settle, {"way": "lot", **wrong}).context["form"].errors
    for _click in range(2):
        client.post(settle, {"way": "lot", "drawn_1": bert})
    assert "Rang 2 mit 20 Punkten: Anna, Cilli" in text_of(client.get(desk))
    assert "1. Bert, 2. Anna, 2. Cilli" in text_of(client.get(ties))

    client.post(ties, {"lot": day.rounds.exclude(settles="").get().pk})
    assert ranks(day_standings(day, public=True))["Anna"] == 1


@pytest.mark.parametrize("route", ["ties", "settle_tie", "rule_on_going_on"])
def test_nonsense_and_other_organisers_change_nothing(client, day, route):
    url = f"{reverse(route, args=[day.pk])}?tie={final_ties(day)[0].key}"
    logged = Change.objects.count()
    for text in ("", "x", "-1", "9" * 30, str(day.rounds.get().pk)):
        fields = ("lot", "stage", "gone", "take_back", "playing", "deals", "drawn_1")
        for way in ("play_off", "all"):
            assert client.post(url, {"way": way, **dict.fromkeys(fields, text)}).status_code in (200, 302)
    client.force_login(organiser_of())

    assert client.post(url, {"way": "lot", "drawn_1": member("Anna").pk}).status_code in (403, 404)
    assert (Change.objects.count(), day.rounds.count()) == (logged, 1)
