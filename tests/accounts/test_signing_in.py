from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client
from django.urls import reverse

from league.models import Attempt, Change
from league.web.throttle import PASSWORDS
from tests.factories import PASSWORD, UserFactory
from tracker.accounts.first_admin import first_admin_path
from tracker.models import User

pytestmark = pytest.mark.django_db

NEW = {"password": "schelle ober 31", "repeated": "schelle ober 31"}


def phone(address="192.0.2.1"):
    client = Client(REMOTE_ADDR=address)
    client.get(reverse("login"))
    return client


def sign_in(client, username="resi", password=PASSWORD, **fields):
    return client.post(reverse("login"), {"username": username, "password": password, **fields})


@pytest.fixture
def resi():
    return UserFactory(username="resi")


def test_first_admin_link_works_once(client):
    path = first_admin_path()
    assert client.get(path).status_code == 200

    client.post(path, {"username": "chefin", **NEW})

    admin = get_user(client)
    assert (admin.username, admin.is_superuser, admin.is_staff) == ("chefin", True, True)
    assert first_admin_path() is None
    assert Client().post(path, {"username": "zweiter", **NEW}).status_code == 404
    assert (User.objects.count(), Change.objects.get().action) == (1, "add_first_admin")


def test_first_admin_link_is_another_on_another_site(client, settings):
    path = first_admin_path()
    settings.SECRET_KEY = "another-site"

    assert client.post(path, {"username": "chefin", **NEW}).status_code == 404


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"password": "kurz", "repeated": "kurz"}, "password"),
        ({"password": "password", "repeated": "password"}, "password"),
        ({"repeated": "vertippt"}, "repeated"),
        ({"username": "zwei Wörter"}, "username"),
        ({"username": "RESI"}, "__all__"),
    ],
)
def test_first_admin_with_bad_input_makes_nobody(client, resi, typed, field):
    page = client.post(first_admin_path(), {"username": "chefin", **NEW, **typed})

    assert (list(page.context["form"].errors), User.objects.count()) == ([field], 1)


def test_sign_in_takes_the_name_in_any_case_and_goes_only_to_this_site(client, resi):
    assert sign_in(client, " Resi ", next="/sheets/").url == "/sheets/"
    assert sign_in(Client(), next="https://example.org/").url == "/"
    assert get_user(client) == resi


@pytest.mark.parametrize("username", ["", "a\0b", "x" * 5000, "niemand"])
def test_sign_in_with_a_bad_name_shows_the_form(client, username):
    assert sign_in(client, username).context["form"].errors


def test_guessing_phone_is_stopped_while_its_neighbour_signs_in_to_the_same_account(resi):
    guesser = phone()

    statuses = [sign_in(guesser, password=f"guess {number}").status_code for number in range(40)]

    assert statuses == [200] * PASSWORDS.per_device + [429] * 30
    assert sign_in(guesser).status_code == 429
    assert sign_in(phone()).status_code == 302


def test_guessing_without_cookies_locks_one_account_at_one_address_for_a_while(resi):
    UserFactory(username="sepp")
    for number in range(PASSWORDS.per_username):
        sign_in(phone(), ("resi", "RESI")[number % 2], "guess")

    assert sign_in(phone()).status_code == 429
    assert sign_in(phone(), "sepp").status_code == 302
    assert sign_in(phone("192.0.2.2")).status_code == 302

    Attempt.objects.update(expires_at=F("expires_at") - timedelta(minutes=PASSWORDS.minutes))
    assert sign_in(phone()).status_code == 302


def test_signing_in_forgives_the_guesses_at_its_own_address_only(resi):
    addresses = ("192.0.2.1", "192.0.2.2")
    for address in addresses:
        for _ in range(PASSWORDS.per_username - 1):
            sign_in(phone(address), password="guess")

    sign_in(phone(addresses[0]))

    for address in addresses:
        sign_in(phone(address), password="guess")
    assert [sign_in(phone(address)).status_code for address in addresses] == [302, 429]


def test_guessing_phone_may_try_again_after_the_wait(resi):
    guesser = phone()
    for _ in range(PASSWORDS.per_device):
        sign_in(guesser, password="guess")

    Attempt.objects.update(expires_at=F("expires_at") - timedelta(minutes=PASSWORDS.minutes))

    assert sign_in(guesser).status_code == 302


def test_failed_sign_in_keeps_neither_password_nor_table_link(client, resi):
    client.post(reverse("login") + "?next=/t/SECRET/", {"username": "resi", "password": "SECRET"})

    kept = str(list(Attempt.objects.values()))
    assert (Attempt.objects.count(), "SECRET" in kept, "resi" in kept) == (2, False, False)


def test_django_admin_has_no_sign_in_of_its_own(client):
    UserFactory(username="resi", admin=True)

    answer = client.post("/admin/login/?next=/admin/", {"username": "resi", "password": PASSWORD})

    assert (answer.url, get_user(client).is_authenticated) == ("/accounts/login/?next=/admin/", False)
