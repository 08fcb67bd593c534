import io
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from league.actions.regulars.games import set_game_counts
from league.actions.sheets.deal_changes import correct_deal
from league.actions.sheets.starting import start_rematch
from league.actions.site import change_site
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import Change, Player, Season, Settlement, Sheet
from league.queries.sheets.sums import differences
from league.rules.sheet import Entry
from tests.doors.crawl import all_text, crawl
from tests.factories import PlayerFactory, SeasonFactory, UserFactory, friendly_sheet, play, season_sheet
from tests.match_days.hall import text_of
from tests.regulars.playing import finished_game, game_of, id_of, open_payments, regulars_of, tally

pytestmark = pytest.mark.django_db

FOUNDING = {"name": "Montagsrunde", "player0": "Anna", "player3": "Bert", "rules-preset": "schnauz"}
SHORT_GAME = {"tokens": 1, "swimming": False}


@pytest.fixture
def guests_may_start():
    change_site(name="Probeliga", guests_may_start=True, by=COMMAND)


def section(page, name):
    html = re.search(rf'<section id="{name}">.*?</section>', page.text, re.DOTALL)[0]
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def change_name(client, regulars, who, do, **more):
    return client.post(f"/s/{regulars.key}/names/", {"player": who, "do": do, **more}, follow=True)


def test_visitor_founds_regulars_and_gets_their_link(client, guests_may_start):
    page = client.post("/s/", FOUNDING | {"stake_cents": "1,50 €"}, follow=True)

    regulars = Season.with_regulars.get()
    assert (regulars.stake_cents, regulars.preset, list(tally(client, regulars))) == (
        150,
        "schnauz",
        ["Anna", "Bert"],
    )
    assert f"/s/{regulars.key}/</code>" in page.text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"player3": ""}, "mindestens zwei Spieler"),
        ({"player3": "anna"}, "anna kommt zweimal vor"),
        ({"stake_cents": "eins"}, "kein Betrag"),
    ],
)
def test_founding_with_a_mistake_says_so_and_keeps_what_was_typed(client, guests_may_start, typed, said):
    page = client.post("/s/", FOUNDING | typed)

    assert said in text_of(page)
    assert 'value="Montagsrunde"' in page.text
    assert not Season.with_regulars.exists()


def test_founding_is_throttled_as_guests_games_are(client, guests_may_start):
    client.get("/s/")

    assert [client.post("/s/", FOUNDING).status_code for _ in range(11)] == [302] * 10 + [429]


def test_page_has_tonight_this_year_all_time_and_what_friends_talk_about(client):
    regulars = regulars_of(tokens=1)
    last_year = (evening_date() - evening_date().replace(month=1, day=1) + timedelta(2)).days
    finished_game(regulars, "Cilli", "Anna", "Bert", days_ago=last_year)
    finished_game(regulars, "Anna", "Bert", "Cilli")
    # Anna pays her one token and swims. Her Feuer costs Bert his, and the next deal puts him out.
    play(game_of(regulars, "Anna", "Bert"), "8, 20", "Feuer, 20", "20, 8")

    page = client.get(f"/s/{regulars.key}/")

    assert section(page, "evening").startswith(
        "Heute 2 Partien Siege Punkte 1. Anna 2 von 2 3 2. Bert 0 von 2 1"
    )
    assert section(page, "year").endswith(f"Jahressieg {evening_date().year - 1}: Cilli (1 Sieg)")
    assert "3 Partien Siege Punkte 1. Anna 2 von 3 4 2. Cilli 1 von 2 2" in section(page, "all-time")
    assert "Anna zuletzt 2 Siege in Folge 1 1 2 Cilli 0 0 1" in section(page, "feats")
    assert "Anna gegen Bert 3 : 0 gegen Cilli 1 : 1" in section(page, "duels")
    assert differences() == []


def test_tally_follows_a_change_to_an_earlier_evening_and_otherwise_does_not_read_it_again(client):
    regulars = regulars_of(stake_cents=100)
    old, older = (finished_game(regulars, "Anna", "Bert", days_ago=days) for days in (7, 14))
    assert tally(client, regulars)["Anna"] == (2, 2, 200)
    finished_game(regulars, "Bert", "Anna")
    with CaptureQueriesContext(connection) as queries:
        assert tally(client, regulars)["Anna"] == (3, 2, 100)
    readings = sum("won_swimming" in query["sql"] for query in queries)

    correct_deal(deal=old.deals.get(), entry=Entry.of_places([2, 1]), reason="vertauscht", by=COMMAND)
    corrected = tally(client, regulars)["Anna"]
    set_game_counts(sheet=older, counts=False, by=COMMAND)

    assert readings == 1
    assert (corrected, tally(client, regulars)["Anna"]) == ((3, 1, -100), (2, 0, -200))


def test_payment_is_settled_once_and_can_be_taken_back(client):
    regulars = regulars_of(stake_cents=150)
    finished_game(regulars, "Anna", "Bert", "Cilli")
    path, payment = f"/s/{regulars.key}/money/", open_payments(regulars)[0]._asdict()

    first, second = (client.post(path, payment, follow=True) for _ in "12")
    settled = tally(client, regulars)
    client.post(path, {"take_back": Settlement.objects.get().pk})

    assert "Cilli an Anna: 1,50 €" in section(first, "money")
    assert "nicht mehr offen" in text_of(second)
    assert [cents for *_, cents in settled.values()] == [150, 0, -150]
    assert [cents for *_, cents in tally(client, regulars).values()] == [300, -150, -150]


def test_new_stake_holds_from_the_next_game_and_the_currency_stays(client):
    regulars = regulars_of(stake_cents=100)
    finished_game(regulars, "Anna", "Bert")
    path, form = (
        f"/s/{regulars.key}/settings/",
        {"name": "Dienstag", "rules-preset": "hosn-obe", "stake_cents": "5"},
    )

    refused = client.post(path, form | {"currency": "CHF"})
    client.post(path, form)
    finished_game(regulars, "Anna", "Bert")

    assert "bleibt die Währung" in text_of(refused)
    assert tally(client, regulars)["Anna"] == (2, 2, 600)


def test_game_is_taken_out_of_the_tally_and_put_back(client):
    regulars = regulars_of()
    sheet, path = finished_game(regulars, "Anna", "Bert"), f"/s/{regulars.key}/games/"
    foreign = finished_game(regulars_of(), "Anna", "Bert")

    client.post(path, {"void": sheet.pk})
    without = tally(client, regulars)["Anna"]
    client.post(path, {"restore": sheet.pk})

    assert (without, tally(client, regulars)["Anna"]) == ((0, 0, 0), (1, 1, 0))
    assert client.post(path, {"void": foreign.pk}).status_code == 404


def test_name_mended_into_anothers_asks_then_joins_and_can_be_parted(client):
    regulars = regulars_of(stake_cents=100)
    finished_game(regulars, "Anna", "Bert")
    finished_game(regulars, "Ana", "Bert")
    slip, anna = id_of(regulars, "Ana"), id_of(regulars, "Anna")
    client.post(f"/s/{regulars.key}/money/", open_payments(regulars)[1]._asdict())
    before = tally(client, regulars)

    asked = change_name(client, regulars, slip, "rename", name="anna")
    unchanged = tally(client, regulars)
    change_name(client, regulars, slip, "join", into=anna)
    joined, next_game = tally(client, regulars), game_of(regulars, "Ana", "Bert")
    change_name(client, regulars, slip, "part")

    assert "Dann bekommt Anna die eine Partie von „Ana“" in text_of(asked)
    assert joined == {"Anna": (2, 2, 100), "Bert": (2, 0, -100), "Cilli": (0, 0, 0)}
    assert next_game.stints.first().player_id == anna
    assert before == unchanged == tally(client, regulars)


def test_two_who_have_played_together_cannot_become_one(client):
    regulars = regulars_of()
    finished_game(regulars, "Anna", "Bert")
    anna, bert = id_of(regulars, "Anna"), id_of(regulars, "Bert")

    assert "kommt zweimal vor" in text_of(change_name(client, regulars, bert, "rename", name="Anna"))
    assert "also zwei Personen" in text_of(change_name(client, regulars, bert, "join", into=anna))


def test_removed_name_is_gone_everywhere_and_the_others_keep_their_results(client):
    regulars = regulars_of("Anna", "Bertram", stake_cents=100)
    finished_game(regulars, "Anna", "Bertram")

    change_name(client, regulars, id_of(regulars, "Bertram"), "remove")

    assert tally(client, regulars) == {"Anna": (1, 1, 100), "Ehemaliges Mitglied 2": (1, 0, -100)}
    assert "Bertram" not in everything_stored()


def everything_stored():
    return str([list(model._base_manager.values()) for model in apps.get_app_config("league").get_models()])


def test_link_for_reading_shows_the_tally_and_leads_to_no_key(client):
    regulars = regulars_of(stake_cents=100)
    sheets = [finished_game(regulars, "Anna", "Bert"), game_of(regulars, "Anna", "Bert")]
    play(sheets[1], "8, 20")
    own = f"/s/{regulars.watch_key}/"

    text = " ".join(map(all_text, crawl(client, [own, f"/api/regulars/{regulars.watch_key}"]).values()))
    writes = [
        client.post(own + page).status_code for page in ("money/", "games/", "names/", "links/", "delete/")
    ]

    assert "Bert an Anna" in text
    assert [key for key in (regulars.key, *(sheet.key for sheet in sheets)) if key in text] == []
    assert set(writes) == {404}


@pytest.mark.parametrize(("field", "door"), [("key", "t"), ("watch_key", "w")])
def test_replacing_a_link_shuts_the_old_one_and_those_of_the_games(client, field, door):
    regulars = regulars_of()
    sheet = finished_game(regulars, "Anna", "Bert")

    client.post(f"/s/{regulars.key}/links/", {"replace": field})

    old = [f"/s/{getattr(regulars, field)}/", f"/{door}/{getattr(sheet, field)}/"]
    assert [client.get(path).status_code for path in old] == [404, 404]
    assert client.get(f"/s/{getattr(Season.with_regulars.get(), field)}/").status_code == 200


def test_no_page_of_the_site_names_them_even_to_an_admin(client):
    season_sheet(SeasonFactory(), "28*, 20, 21, 18, 19")
    regulars = regulars_of("Quirin", "Xaver", name="Geheimrunde")
    sheet = finished_game(regulars, "Quirin", "Xaver")
    client.force_login(UserFactory(admin=True))
    lists = [f"/admin/league/{name}/" for name in ("player", "season", "sheet", "deal", "change", "matchday")]
    direct = [sheet.get_absolute_url(), f"/seasons/{regulars.slug}/", f"/players/{id_of(regulars, 'Xaver')}/"]

    pages = crawl(client, ["/", "/api/seasons", "/organise/", "/new/", "/sheets/", *lists], follow=False)

    assert re.findall("Quirin|Xaver|Geheimrunde", " ".join(map(all_text, pages.values()))) == []
    assert {client.get(path).status_code for path in direct} == {404}
    with pytest.raises(CommandError):
        call_command("export_day", "--season", "Geheimrunde", "nirgends.json")


def test_download_has_every_game_hand_and_payment(client):
    regulars = regulars_of(stake_cents=150, **SHORT_GAME)
    play(game_of(regulars, "Anna", "=Bert"), "HA HK H9, 20")
    client.post(f"/s/{regulars.key}/money/", open_payments(regulars)[0]._asdict())

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(client.get(f"/s/{regulars.key}/games.xlsx").content))

    results, hands, payments = (
        workbook.get_sheet_by_index(index, load_merged_cells=False).to_python()[1:] for index in range(3)
    )
    assert [row[1:] for row in results] == [[1, "Anna", 1, 1, 1.5, 1.5], [1, "=Bert", 2, 0, 1.5, -1.5]]
    assert [row[5:8] for row in hands] == [["Anna", "HA HK H9", 30], ["=Bert", "", 20]]
    assert [row[1:] for row in payments] == [["=Bert", "Anna", 1.5]]


def test_regulars_delete_themselves_and_nothing_else(client):
    others = regulars_of("Dora", "Emil", name="Andere")
    finished_game(others, "Dora", "Emil")
    regulars = regulars_of("Quirin", "Xaver", stake_cents=100)
    start_rematch(sheet=finished_game(regulars, "Quirin", "Xaver"), by=COMMAND)
    finished_game(regulars, "Qirin", "Xaver")
    change_name(client, regulars, id_of(regulars, "Qirin"), "join", into=id_of(regulars, "Quirin"))
    client.post(f"/s/{regulars.key}/money/", open_payments(regulars)[0]._asdict())
    path = f"/s/{regulars.key}/delete/"

    mistyped = client.post(path, {"name": "Montag"})
    client.post(path, {"name": "montagsrunde"})

    assert "nichts gelöscht" in text_of(mistyped)
    assert re.findall("Quirin|Qirin|Xaver|Montagsrunde", everything_stored()) == []
    assert (Sheet.objects.count(), tally(client, others)["Dora"]) == (1, (1, 1, 0))


@pytest.mark.parametrize(("ticked", "cents"), [({}, 0), ({"played_for_stake": "on"}, 400)])
def test_friendly_game_and_its_rematch_become_the_first_games(client, guests_may_start, ticked, cents):
    member = PlayerFactory(name="Bert Liga")
    first = friendly_sheet("30, 8, 8", players=["Quirin", member, "Xaver"], **SHORT_GAME)
    second = start_rematch(sheet=first, by=COMMAND)
    play(second, "30, 8, 8")
    form = {"name": "Montag", "stake_cents": "1", **ticked}

    client.post(f"/t/{second.key}/regulars/", form)
    again = client.post(f"/t/{first.key}/regulars/", form)

    regulars = Season.with_regulars.get()
    assert tally(client, regulars)["Quirin"] == (2, 2, cents)
    assert list(tally(client, regulars)) == ["Quirin", "Bert Liga", "Xaver"]
    assert (list(Player.objects.all()), member.stints.count(), differences()) == ([member], 0, [])
    assert not Change.objects.filter(season=None).exclude(sheet=None)
    assert "Nur aus einem Freundschaftsspiel" in text_of(again)


def test_chain_of_rematches_knows_its_games_so_far(client, guests_may_start):
    sheet = friendly_sheet("30, 8, 8", **SHORT_GAME)
    for row in ("8, 30, 8", "30, 8, 8"):
        play(sheet := start_rematch(sheet=sheet, by=COMMAND), row)

    series = client.get(f"/api/watch/{sheet.watch_key}").json()["series"]

    assert (series["games"], [one["wins"] for one in series["players"]]) == (2, [1, 1, 0])


def test_demo_has_regulars_with_a_champion_and_debts(client):
    said = io.StringIO()
    call_command("demo", "--kind", "regulars", stdout=said)

    page = client.get(re.search(r"/s/\S+", said.getvalue())[0])

    assert "Jahressieg" in section(page, "year")
    assert "Beglichen" in section(page, "money")
    assert differences() == []
