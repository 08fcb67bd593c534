import pytest
from django.test import Client

from league.models import Change, Player, Sheet
from league.rules.options import PRESETS
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db

TWO = {"rules": "hosn-obe", "players": ["Anna", "Bert"]}


@pytest.fixture
def post(client):
    client.force_login(UserFactory())
    return lambda body: client.post("/api/sheets", body, content_type="application/json")


def test_new_sheet_answers_its_state_and_key(post):
    answer = post({**TWO, "options": {"tokens": 2}, "first_dealer": 1})
    state = answer.json()
    assert answer.status_code == 201
    assert state["options"] == {**PRESETS["hosn-obe"].as_json(), "tokens": 2}
    assert state["players"] == [
        {"name": name, "status": "playing", "tokens": 2, "points": None, "place": None}
        for name in TWO["players"]
    ]
    assert [state[name] for name in ("epoch", "locked", "finished", "dealer", "deals")] == [
        0,
        False,
        False,
        1,
        [],
    ]
    assert Client().get(f"/api/sheets/{state.pop('key')}").json() == state
    assert list(Player.objects.members()) == []


def test_names_are_any_text(post):
    names = ["<script>alert(1)</script>", "=1+1", 'Öller, "Ann\'"; --', "🂡 李", "-"]
    assert [player["name"] for player in post({**TWO, "players": names}).json()["players"]] == names


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players": ["Anna"]}, "für 2 bis 9 Spieler, nicht für 1"),
        ({"players": list("ABCDEFGHIJ")}, "nicht für 10"),
        ({"rules": "bezirkswertung"}, "für 5 bis 6 Spieler"),
        ({"players": ["Anna", " anna "]}, "zweimal"),
        ({"players": ["Anna", " "]}, "Ein Name fehlt"),
        ({"players": ["Anna", "B" * 101]}, "zu lang"),
        ({"players": ["Anna", "B\0"]}, "Steuerzeichen"),
        ({"players": ["Anna", "B\ud800"]}, ""),
        ({"players": ["Anna", 7]}, "players"),
        ({"players": "Anna"}, "players"),
        ({"rules": "skat"}, "hosn-obe, hosenabe, schnauz, bezirkswertung"),
        ({"options": {"tokens": 10}}, "1–9"),
        ({"options": {"joker": 1}}, "gibt es nicht"),
        ({"options": [1]}, "options"),
        ({"first_dealer": 2}, "Geber"),
        ({"first_dealer": -1}, "Geber"),
    ],
)
def test_bad_sheet_is_refused_and_leaves_nothing(post, changes, words):
    answer = post({**TWO, **changes})
    assert answer.status_code == 422
    assert words in answer.json()["errors"][0]["message"]
    assert (Sheet.objects.count(), Player.objects.count(), Change.objects.count()) == (0, 0, 0)


def test_visitor_starts_no_sheet(client):
    assert client.post("/api/sheets", TWO, content_type="application/json").status_code == 401


def test_session_alone_starts_no_sheet():
    client = Client(enforce_csrf_checks=True)
    client.force_login(UserFactory())
    assert client.post("/api/sheets", TWO, content_type="application/json").status_code == 403
