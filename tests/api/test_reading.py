import pytest

from league.actions.corrections.privacy import set_short_name
from league.actions.match_days.adjustments import give_adjustment
from league.actions.results.holding import hold_results
from league.actions.writing import COMMAND
from league.models import Category
from tests.factories import friendly_sheet
from tests.leagues import first_sheet, member, played_day, small_season

pytestmark = pytest.mark.django_db
URL = "/api/seasons/liga"


@pytest.fixture
def season():
    season = small_season(name="Liga", slug="liga", starts_on="2020-01-01", game_limit=2)
    member("Anna", "Zell"), member("Bert Huber", None, "Senioren")
    played_day(season, {"Anna, Bert Huber": ["20*, 30.5"]}, venue="Musterwirt")
    day = played_day(season, {"Anna, Bert Huber": ["HA HK H10, 17", "8, 9*"]})
    give_adjustment(day=day, player=member("Anna"), halves=-2, reason="Zu spät", by=COMMAND)
    set_short_name(player=member("Bert Huber"), short_name="B. H.", by=COMMAND)
    return season


def test_seasons_lists_the_published_with_how_they_count(client, season):
    small_season(slug="geheim", published=False)
    entry = {"slug": "liga", "name": "Liga", "starts_on": "2020-01-01", "closed": False, "invented": False}

    assert client.get("/api/seasons").json() == {"seasons": [entry]}
    assert client.get(URL).json() == entry | {
        "kind": "league",
        "rules": "bezirkswertung",
        "options": season.options,
        "game_limit": 2,
        "limit_per": "season",
        "best_days": None,
        "place_points": [],
        "tie_breaks": [],
        "club_best": 4,
        "categories": [{"id": Category.objects.get().pk, "name": "Senioren"}],
    }


def test_standings_have_every_column(client, season):
    anna, bert = client.get(f"{URL}/standings").json()["rows"]

    assert anna == {
        **{"rank": 1, "player": member("Anna").pk, "name": "Anna", "club": "Zell", "games": 2, "points": 51},
        **{"average": 26.0, "knocks": 1, "hosn": 1, "feuer": 0, "knock_points": 1, "extra_points": -1},
        **{"best_sheet": 31, "uncounted_games": 1, "movement": 1, "decided_by": None, "dropped_days": []},
        **{"stage": None, "stages": []},
        "has_totals_only": False,
    }
    assert (bert["name"], bert["club"], bert["points"], type(anna["points"])) == ("B. H.", None, 47.5, int)


def test_rankings_of_categories_clubs_and_match_days(client, season):
    day, category = f"{URL}/days/{season.match_days.last().pk}", Category.objects.get().pk

    def rows(url):
        return [(row["rank"], row["name"], row["points"]) for row in client.get(url).json()["rows"]]

    assert rows(f"{URL}/standings?category={category}") == [(1, "B. H.", 47.5)]
    assert rows(f"{URL}/clubs") == [(1, "Zell", 51)]
    assert rows(f"{day}/standings") == [(1, "Anna", 38), (2, "B. H.", 27)]
    assert rows(f"{day}/standings?category={category}") == [(1, "B. H.", 27)]
    assert rows(f"{day}/clubs") == [(1, "Zell", 38)]


def test_players_have_their_public_names(client, season):
    anna, bert = member("Anna").pk, member("Bert Huber").pk

    assert client.get(f"{URL}/players").json()["players"] == [
        {"id": anna, "name": "Anna", "club": "Zell", "categories": []},
        {"id": bert, "name": "B. H.", "club": None, "categories": [Category.objects.get().pk]},
    ]
    assert client.get(f"/api/players/{bert}").json() == {"id": bert, "name": "B. H.", "seasons": ["liga"]}


def test_match_day_leads_to_its_sheets_and_their_deals(client, season):
    day = season.match_days.first()
    sheet_id = str(first_sheet(day).public_id)
    entry = {"id": day.pk, "number": 1, "date": "2020-01-01", "venue": "Musterwirt", "results_held": False}

    assert client.get(f"{URL}/days").json()["days"][0] == entry
    assert client.get(f"{URL}/days/{day.pk}").json() == entry | {
        "sheets": [
            {"id": sheet_id, "round": 1, "order": 1, "table": 1, "position": 1, "deals": 1, "finished": True}
        ]
    }
    sheet = client.get(f"/api/public-sheets/{sheet_id}").json()
    assert [(stint["player"], stint["name"], stint["points"]) for stint in sheet.pop("stints")] == [
        (member("Anna").pk, "Anna", 21),
        (member("Bert Huber").pk, "B. H.", 30.5),
    ]
    assert sheet == {
        **{"sheet": sheet_id, "season": "liga", "day": day.pk, "rules": "bezirkswertung", "dealer": None},
        **{"finished": True, "ended_early": False, "confirmed": False, "totals_only": False},
        "options": season.options | {"deals": 1},
        "players": [
            {"name": "Anna", "status": "playing", "tokens": None, "points": 21, "place": 2},
            {"name": "B. H.", "status": "playing", "tokens": None, "points": 30.5, "place": 1},
        ],
        "deals": [
            {
                **{"number": 1, "hands": ["20", "30.5"], "values": [20, 30.5], "kinds": ["suit", "triple"]},
                **{"knocker": 0, "bonus": 1, "paid": [], "dealer": 0, "counted": True},
                **{"ignored": [], "absent": [], "corrected": False, "places": None},
            }
        ],
    }


def test_held_day_is_in_no_answer(client, season):
    day = played_day(season, {"Cilli, Dora": ["Hosn, 20"]})
    hold_results(day=day, by=COMMAND)

    assert client.get(f"{URL}/days/{day.pk}").json()["sheets"] == []
    assert [client.get(f"{URL}/days/{day.pk}/{part}").json() for part in ("standings", "clubs")] == [
        {"rows": []}
    ] * 2
    assert ["Cilli" in client.get(f"{URL}/{part}").text for part in ("standings", "players")] == [
        False,
        False,
    ]
    assert client.get(f"/api/players/{member('Cilli').pk}").status_code == 404
    assert client.get(f"/api/public-sheets/{first_sheet(day).public_id}").status_code == 404


def test_what_is_not_public_or_not_there_is_refused_in_the_usual_shape(client, season):
    hidden = played_day(small_season(slug="geheim", published=False), {"Cilli, Dora": ["Hosn, 20"]})
    paths = [
        *(f"/api/seasons/geheim{part}" for part in ("", "/standings", "/clubs", "/players", "/days")),
        f"{URL}/days/{hidden.pk}",
        f"{URL}/days/99999999999999999999",
        f"{URL}/standings?category=0",
        f"/api/players/{member('Cilli').pk}",
        *(f"/api/public-sheets/{sheet.public_id}" for sheet in (first_sheet(hidden), friendly_sheet())),
    ]

    answers = [client.get(path) for path in paths]

    assert {(answer.status_code, answer.json()["errors"][0]["code"]) for answer in answers} == {
        (404, "not_found")
    }
    assert client.get(f"{URL}/standings?category=x").status_code == 422


def test_unchanged_answer_is_not_sent_again(client, season):
    known = {"if-none-match": client.get(f"{URL}/standings")["ETag"]}

    assert client.get(f"{URL}/standings", headers=known).status_code == 304
