import pytest
from django.urls import reverse

from league.actions.match_days.table_cards import issue_cards
from league.actions.writing import COMMAND
from league.web.qr import qr_svg
from tests.factories import MatchDayFactory, UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def day(client):
    client.force_login(UserFactory(admin=True))
    return MatchDayFactory()


def cards_page(client, day, host, **query):
    issue_cards(day=day, count=1, by=COMMAND)
    return client.get(reverse("print_cards", args=[day.pk]), query, headers={"host": host})


@pytest.mark.parametrize(
    "page",
    [
        "print_menu",
        "print_cards",
        "print_seating",
        "print_paper",
        "print_results",
        "print_certificates",
        "prize_giving",
        "prize_list",
    ],
)
def test_page_of_an_empty_day_opens_and_makes_no_card(client, day, page):
    assert (client.get(reverse(page, args=[day.pk])).status_code, day.cards.count()) == (200, 0)


def test_more_cards_leave_the_printed_ones_as_they_are(client, day):
    url = reverse("print_menu", args=[day.pk])
    client.post(url, {"count": 2})
    printed = list(day.cards.values_list("number", "key", "code"))

    client.post(url, {"count": 5})
    client.post(url, {"count": 1})

    cards = list(day.cards.values_list("number", "key", "code"))
    assert (cards[:2], len(cards)) == (printed, 5)


@pytest.mark.parametrize(
    "form", [{"count": "0"}, {"count": "201"}, {"count": "viele"}, {"number": "3"}, {"number": "9" * 30}]
)
def test_cards_with_a_bad_number_are_refused(client, day, form):
    response = client.post(reverse("print_menu", args=[day.pk]), form)

    assert (response.status_code, "errorlist" in response.text, day.cards.count()) == (200, True, 0)


@pytest.mark.parametrize(
    ("host", "address", "origin"),
    [
        ("liga.example.org", "", "http://liga.example.org"),
        ("localhost:8000", "192.168.8.100:8000", "http://192.168.8.100:8000"),
        ("localhost:8000", "https://liga.example.org/code/", "https://liga.example.org"),
    ],
)
def test_card_carries_an_address_that_phones_can_reach(client, day, host, address, origin):
    response = cards_page(client, day, host, address=address)

    assert qr_svg(f"{origin}/c/{day.cards.get().key}/") in response.text


@pytest.mark.parametrize(
    "address", ["", "localhost:8000", "127.0.0.1", "http://[::1]/", "javascript:alert(1)", "http://[", "a b"]
)
def test_card_is_never_printed_with_an_address_of_this_computer(client, day, address):
    response = cards_page(client, day, "localhost:8000", address=address)

    assert (response.status_code, 'class="qr"' in response.text) == (200, False)
    assert ("errorlist" if address else "--lan") in response.text
