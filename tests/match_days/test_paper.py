import pytest
from django.urls import reverse

from league.actions.match_days.closing import close_round
from league.actions.match_days.seating import substitute
from league.actions.writing import COMMAND
from league.queries.sheets.sums import differences
from tests.factories import PlayerFactory, SeasonFactory, UserFactory, play
from tests.match_days.checked_in import seated
from tests.match_days.hall import DEAL, hall, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def signed_in(client):
    client.force_login(UserFactory(admin=True))


@pytest.fixture
def sheet():
    return hall(tables=1, deals=3)[1][0]


def send(client, page, sheet, fields):
    """As a browser would: with the hidden fields of the page as it is now."""
    url = reverse(page, args=[sheet.public_id])
    response = client.post(url, client.get(url).context["form"].initial | fields)
    sheet.refresh_from_db()
    return response


def grid(*rows, first=1):
    return {
        f"hand_{number}_{seat}": cell
        for number, row in enumerate(rows, start=first)
        for seat, cell in enumerate(row.split("|"))
    }


def lines(sheet, *points, games=3):
    fields = {}
    for player, text in zip(seated(sheet), points, strict=True):
        fields |= {f"games_{player.pk}": games, f"points_{player.pk}": text}
    return fields


def sums(sheet):
    return [(stint.games, stint.halves / 2) for stint in sheet.stints.all()]


def test_paper_deals_in_any_spelling_finish_and_confirm_the_sheet(client, sheet):
    rows = grid("28*|20|19|30,5|18", " f |20|-|30½|Herz Sau, Herz König, Herz Neuner", "10|10|10|10|10")

    send(client, "paper_deals", sheet, rows | {"unknown_3": "on"})

    assert sums(sheet) == [(3, 69.5), (3, 50), (2, 29), (3, 71), (3, 58)]
    assert (sheet.locked, sheet.confirmed_at is not None, differences()) == (True, True, [])


def test_paper_deals_go_on_where_the_phone_stopped_also_in_a_closed_round(client, sheet):
    play(sheet, DEAL)
    close_round(round=sheet.table.round, anyway=True, by=COMMAND)

    send(client, "paper_deals", sheet, grid("20|20|20|20|*20", first=2))

    assert (sums(sheet), sheet.locked) == ([(2, 49), (2, 40), (2, 39), (2, 50.5), (2, 39)], True)


def test_paper_deals_go_to_the_substitute_from_their_deal(client, sheet):
    substitute(sheet=sheet, leaving=seated(sheet)[0], player=PlayerFactory(), from_deal=2, by=COMMAND)

    send(client, "paper_deals", sheet, grid(*["20*|10|10|10|10"] * 3))

    assert sums(sheet)[:2] == [(1, 21), (2, 42)]


def test_paper_deals_with_faults_mark_each_and_keep_what_was_typed(client, sheet):
    response = send(client, "paper_deals", sheet, grid("28*|23|19|20|18", "||||", "20|20|20|20|20"))

    rows = response.context["form"].rows
    assert [[cell.is_wrong for cell in row.cells] for row in rows] == [
        [False, True, False, False, False],
        [True] * 5,
        [False] * 5,
    ]
    assert [len(row.errors) for row in rows] == [1, 6, 1]
    assert ('value="28*"' in response.text, sheet.deal_count) == (True, 0)


@pytest.mark.parametrize(
    "row", ["28*|20*|19|20|18", "||||", "28*|2\0|19|20|18", f"28*|{'9' * 5000}|19|20|18"]
)
def test_paper_deals_with_bad_input_store_nothing(client, sheet, row):
    response = send(client, "paper_deals", sheet, grid(row))

    assert (response.status_code, "errorlist" in response.text, sheet.deal_count) == (200, True, 0)


def test_paper_deals_sent_twice_are_stored_once(client, sheet):
    url, form = reverse("paper_deals", args=[sheet.public_id]), grid("28*|20|19|20|18") | {"epoch": 0}

    client.post(url, form)
    client.post(url, form)

    assert sheet.deals.count() == 1


def test_paper_deals_of_a_token_game_play_to_its_winner(client):
    season = SeasonFactory(preset="hosn-obe")
    season.options |= {"tokens": 1, "swimming": False}
    season.save()
    _, (sheet,) = hall(tables=1, season=season)

    send(client, "paper_deals", sheet, grid("10|10|10|20|21", "|-||20|19"))

    assert [stint.place for stint in sheet.stints.all()] == [3, 3, 3, 1, 2]


def test_paper_totals_read_halves_as_people_write_them(client, sheet):
    send(client, "paper_totals", sheet, lines(sheet, "70", "70,5", "70½", "70.5", " 71 "))

    assert sums(sheet) == [(3, 70), (3, 70.5), (3, 70.5), (3, 70.5), (3, 71)]


def test_paper_totals_out_of_range_name_the_range_at_the_line(client, sheet):
    response = send(client, "paper_totals", sheet, lines(sheet, "70", "700", "70", "70", "70"))

    assert response.context["form"].errors == {
        f"points_{seated(sheet)[1].pk}": ["3 Spiele ergeben 24 bis 94½ Punkte, nicht 700. Bitte nachrechnen."]
    }
    assert not sheet.totals_only


def test_paper_totals_after_a_late_deal_ask_what_the_paper_covers(client, sheet):
    typed = lines(sheet, *["50"] * 5, games=2)
    play(sheet, DEAL)
    url = reverse("paper_totals", args=[sheet.public_id])

    asked = client.post(url, typed | {"epoch": 0})
    assert "Spiele vom Handy bisher: 1." in text_of(asked)
    send(client, "paper_totals", sheet, typed | {"covers": "rest"})

    assert sums(sheet) == [(3, 79), (3, 70), (3, 69), (3, 80.5), (3, 68)]


def test_paper_totals_can_be_mended_and_withdrawn(client, sheet):
    send(client, "paper_totals", sheet, lines(sheet, *["70"] * 5))

    send(client, "paper_totals", sheet, lines(sheet, *["60"] * 5) | {"reason": "verlesen"})
    assert sums(sheet) == [(3, 60)] * 5

    client.post(reverse("withdraw_totals", args=[sheet.public_id]), {"reason": "falscher Tisch"})
    assert sums(sheet) == [(0, 0)] * 5


def test_totals_of_a_token_table_ask_for_whole_games(client):
    _day, (sheet,) = hall(tables=1, season=SeasonFactory(preset="hosn-obe"))

    text = text_of(client.get(reverse("paper_totals", args=[sheet.public_id])))

    assert "Gezählt werden ganze Partien." in text
    assert "Partien Punkte" in text
    assert "Klopfen" not in text
