"""Who has no game, penalty or bonus has no rank, wherever ranks are shown."""

import pytest

from league.actions.match_days.adjustments import give_adjustment
from league.actions.match_days.totals import Total, enter_totals
from league.actions.writing import COMMAND
from league.models import Category
from league.queries.results.prizes import prize_list
from tests.factories import season_sheet
from tests.leagues import member, parts, played_day, small_season

pytestmark = pytest.mark.django_db


@pytest.fixture
def day(client):
    """Anna and Bert have played, Cilli and Dora sat out, and Emil sat out and has a penalty."""
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    for name, club in [("Anna", "Au"), ("Bert", "Au"), ("Cilli", "Au"), ("Dora", "Berg"), ("Emil", "Zell")]:
        member(name, club, "Senioren")
    day = played_day(small_season(slug="liga"), {"Anna, Bert, Cilli, Dora, Emil": ["28*, 20, -, -, -"]})
    give_adjustment(day=day, player=member("Emil"), halves=-2, reason="spät", by=COMMAND)
    return day


def ranks(client, path):
    return [(row["name"], row["rank"]) for row in client.get(f"/api/seasons/liga/{path}").json()["rows"]]


def test_api_lists_them_last_with_a_null_rank(client, day):
    expected = [("Anna", 1), ("Bert", 2), ("Emil", 3), ("Cilli", None), ("Dora", None)]

    for path in ("standings", f"days/{day.pk}/standings", f"standings?category={Category.objects.get().pk}"):
        assert ranks(client, path) == expected


def test_club_has_a_rank_once_one_of_its_players_has(client, day):
    assert ranks(client, "clubs") == [("Au", 1), ("Zell", 2), ("Berg", None)]


def test_pages_show_a_dash_and_the_top_three_leave_them_out(client, day):
    def shown(path):
        return parts(client.get(f"/seasons/liga/{path}"), "td", 'class="rank"')

    assert shown("") == ["1", "2", "3", "–", "–"]
    assert shown("?sort=-rank") == ["–", "–", "3", "2", "1"]
    assert shown("?ranking=clubs") == ["1", "2", "–"]
    assert shown("embed/?top=4") == ["1", "2", "3"]
    assert "No rank yet" in client.get(f"/players/{member('Dora').pk}/").text
    assert "Rank of 3" in client.get(f"/players/{member('Anna').pk}/").text


def test_no_prize_without_a_rank(day):
    winners = prize_list(day)

    assert [row.name for rows in winners.prizes(None) for row in rows] == ["Anna", "Bert", "Emil"]
    assert list(winners.club_bests) == ["Au", "Zell"]


def test_nobody_leads_before_the_first_deal(client):
    season_sheet(small_season(slug="liga"), players=["Anna", "Bert"])

    assert ranks(client, "standings") == [("Anna", None), ("Bert", None)]
    assert "medal-1" not in client.get("/").text + client.get("/seasons/liga/").text


def test_no_place_on_a_sheet_without_a_deal(client):
    sheet = season_sheet(small_season(), "-, 28*, 20", players=["Anna", "Bert", "Cilli"])

    def places():
        state = client.get(f"/api/sheets/{sheet.key}").json()
        return [[one["place"] for one in state[part]] for part in ("players", "stints")]

    assert places() == [[None, 1, 2]] * 2
    assert parts(client.get(sheet.get_absolute_url()), "td", 'class="rank"') == ["1", "2", "–"]
    totals = [Total(0, 0), Total(1, 40), Total(1, 60)]
    players = sheet.stints.values_list("player", flat=True)
    enter_totals(sheet=sheet, totals=dict(zip(players, totals, strict=True)), reason="Papier", by=COMMAND)
    assert places() == [[None, 2, 1]] * 2
