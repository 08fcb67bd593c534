from datetime import datetime, time, timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from league.actions.match_days.check_in import check_out
from league.actions.match_days.table_cards import issue_cards, replace_card
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.links import replace_table_link
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import Change, Sheet, TableCard
from league.web.throttle import SHORT_CODES
from tests.factories import MatchDayFactory, SeasonFactory, friendly_sheet, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of
from tests.match_days.hall import DEAL, hall, play_out, text_of

pytestmark = pytest.mark.django_db


def card_of(day, number=1):
    issue_cards(day=day, count=number, by=COMMAND)
    return day.cards.get(number=number)


def scan(client, card):
    """Where the card leads first."""
    return client.get(reverse("table_card", args=[card.key])).headers["Location"]


def waiting_page(client, card):
    assert scan(client, card) == reverse("table_card_wait", args=[card.key])
    return client.get(scan(client, card))


def keys_in(response):
    return {sheet for sheet in Sheet.objects.all() if sheet.key in response.text}


def test_card_opens_its_tables_sheet_in_every_round(client):
    day, first_round = hall()
    card = card_of(day, 2)
    assert scan(client, card) == first_round[1].table_url

    for sheet in first_round:
        play_out(sheet)
    second_round = sheets_of(draw(day))

    assert scan(client, card) == second_round[1].table_url


def test_card_opens_the_rematch_of_a_token_game(client):
    day, (sheet,) = hall(tables=1, season=SeasonFactory(preset="hosn-obe"))
    play(sheet, DEAL)
    record_event(sheet=sheet, event=Event.END, by=COMMAND)
    rematch = start_rematch(sheet=sheet, by=COMMAND)

    assert scan(client, card_of(day)) == rematch.table_url


def test_card_asks_while_two_rounds_are_open_at_its_table(client):
    day, (earlier, _) = hall()
    later = sheets_of(draw(day))[0]

    response = waiting_page(client, card_of(day))

    assert (keys_in(response), "data-follow" in response.text) == ({earlier, later}, False)


def test_card_waits_before_anyone_has_checked_in(client):
    card = card_of(MatchDayFactory(date=evening_date()))

    assert "noch nicht ausgelost" in text_of(waiting_page(client, card))


def test_spare_card_opens_no_sheet(client):
    day, _ = hall()

    assert keys_in(waiting_page(client, card_of(day, 3))) == set()


@pytest.mark.parametrize(
    ("days_later", "clock", "opens"),
    [
        (-1, time(23), False),
        (0, time(7), True),
        (0, time(23, 59), True),
        (1, time(2, 30), True),
        (1, time(6), False),
    ],
)
def test_card_and_code_work_on_their_evening_only(client, monkeypatch, days_later, clock, opens):
    day, (sheet, _) = hall()
    card = card_of(day)
    moment = timezone.make_aware(datetime.combine(day.date + timedelta(days=days_later), clock))
    monkeypatch.setattr(timezone, "now", lambda: moment)

    assert (scan(client, card) == sheet.table_url) == opens
    assert (sheet.key in client.get(reverse("table_card_wait", args=[card.key])).text) == opens
    assert (client.post(reverse("table_code"), {"code": card.code}).status_code == 302) == opens


@pytest.mark.parametrize("typed", ["012345678", "012 345 678", " 012-345-678 ", "012\xa0345\xa0678"])
def test_code_is_read_however_it_is_spaced(client, typed):
    card = card_of(hall()[0])
    TableCard.objects.update(code="012345678")

    assert client.post(reverse("table_code"), {"code": typed}).headers["Location"] == f"/c/{card.key}/"


@pytest.mark.parametrize("typed", ["", "123", "\0" * 9, "9" * 5000, "١٢٣٤٥٦٧٨٩"])
def test_code_that_is_malformed_says_how_long_it_is(client, typed):
    assert "9 Ziffern" in text_of(client.post(reverse("table_code"), {"code": typed}))


def test_code_guesser_is_stopped_while_the_hall_goes_on(client):
    card, url, neighbour = card_of(hall()[0]), reverse("table_code"), Client()
    wrong = f"{(int(card.code) + 1) % 10**9:09}"
    for phone in (client, neighbour):
        phone.get(url)

    answers = [client.post(url, {"code": wrong}).status_code for _ in range(SHORT_CODES.per_device + 1)]

    assert answers == [200] * SHORT_CODES.per_device + [429]
    assert [phone.post(url, {"code": card.code}).status_code for phone in (client, neighbour)] == [429, 302]
    assert scan(client, card).startswith("/t/")


def test_replaced_card_stops_working_and_the_others_stay(client):
    day, (first, second) = hall()
    other, old = card_of(day, 2), card_of(day, 1)

    replace_card(day=day, number=1, by=COMMAND)

    assert client.get(reverse("table_card", args=[old.key])).status_code == 404
    assert client.post(reverse("table_code"), {"code": old.code}).status_code == 200
    assert [scan(client, card) for card in (card_of(day, 1), other)] == [first.table_url, second.table_url]
    logged = str(list(Change.objects.values_list("before", "after")))
    assert not any(secret in logged for card in (old, card_of(day, 1)) for secret in (card.key, card.code))


def test_replaced_table_link_is_not_opened_by_the_old_card_or_its_code(client):
    day, (first, second) = hall()
    other, old = card_of(day, 2), card_of(day, 1)

    replace_table_link(sheet=first, by=COMMAND)

    first.refresh_from_db()
    assert client.get(reverse("table_card", args=[old.key])).status_code == 404
    assert client.post(reverse("table_code"), {"code": old.code}).status_code == 200
    assert [scan(client, card) for card in (card_of(day, 1), other)] == [first.table_url, second.table_url]


def test_as_many_cards_are_printed_as_were_asked_for(admin_client, settings):
    settings.PUBLIC_URL = "https://karten.example"
    day = card_of(MatchDayFactory(), 40).match_day

    page = admin_client.post(reverse("print_menu", args=[day.pk]), {"count": 3}, follow=True)

    assert (page.text.count('class="table-card"'), day.cards.count()) == (3, 40)


def test_table_next_waits_then_names_each_players_seat_and_no_key(client):
    day, _ = evening(11, date=evening_date())
    sheet = sheets_of(draw(day))[0]
    url, (gone, *staying) = reverse("table_next", args=[sheet.key]), seated(sheet)
    assert "Die nächste Runde ist noch nicht ausgelost." in text_of(client.get(url))

    check_out(day=day, player=gone, by=COMMAND)
    draw(day)

    response = client.get(url)
    assert keys_in(response) == {sheet}
    assert f"{gone} in dieser Runde nicht dabei" in text_of(response)
    for player in staying:
        stint = player.stints.get(sheet__table__round__number=2)
        assert f"{player} {stint.sheet.table}, Platz {stint.seat + 1}" in text_of(response)


def test_table_next_after_the_last_round_keeps_held_results_back(client):
    day, (sheet, _) = hall(round_count=1, results_held=True)

    response = client.get(reverse("table_next", args=[sheet.key]))

    assert "Das war die letzte Runde." in text_of(response)
    assert reverse("day_standings", args=[day.season.slug, day.pk]) not in response.text


def test_table_next_of_a_friendly_game_leads_back(client):
    sheet = friendly_sheet()

    assert client.get(reverse("table_next", args=[sheet.key])).headers["Location"] == sheet.table_url
