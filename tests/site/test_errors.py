import errno

import pytest
from django.contrib.sessions.exceptions import SessionInterrupted
from django.test import Client
from django.urls import path

from tests.factories import UserFactory
from tracker import urls
from tracker.urls import handler400, handler403, handler404, handler500  # noqa: F401


def faulty(request):
    raise ZeroDivisionError("the program's own words")


def disk_full(request):
    raise OSError(errno.ENOSPC, "No space left on device")


def session_unsaved(request):
    raise SessionInterrupted from OSError(errno.ENOSPC, "No space left on device")


urlpatterns = [
    path("faulty", faulty),
    path("api/faulty", faulty),
    path("disk-full", disk_full),
    path("session-unsaved", session_unsaved),
    *urls.urlpatterns,
]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def visitor():
    return Client(raise_request_exception=False, enforce_csrf_checks=True)


# These have no database, which shows that the pages need none.
@pytest.mark.parametrize(
    ("address", "language", "status", "words"),
    [
        ("/faulty", "de", 500, "Da ist etwas schiefgegangen"),
        ("/faulty", "en", 500, "Something went wrong"),
        ("/disk-full", "de", 503, "Die Festplatte des Servers ist voll."),
        ("/session-unsaved", "en", 503, "disk is full."),
    ],
)
def test_failure_gets_a_page_in_the_visitors_language(visitor, address, language, status, words):
    response = visitor.get(address, headers={"Accept-Language": language})
    assert (response.status_code, words in response.text, "own words" in response.text) == (
        status,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("address", "status", "code"), [("/api/faulty", 500, "server_error"), ("/api/nothing", 404, "not_found")]
)
def test_failure_below_api_is_json(visitor, address, status, code):
    response = visitor.get(address)
    assert (response.status_code, response.json()["errors"][0]["code"]) == (status, code)


def test_unknown_address_gets_a_page(visitor, db):
    response = visitor.get("/nirgends/")
    assert (response.status_code, "Hier ist nichts" in response.text) == (404, True)


def test_refused_account_gets_a_page(visitor, db):
    visitor.force_login(UserFactory())
    response = visitor.get("/accounts/backups/")
    assert (response.status_code, "Dein Konto darf das nicht" in response.text) == (403, True)


def test_form_without_its_token_gets_a_page(visitor):
    response = visitor.post("/accounts/login/")
    assert (response.status_code, "Dieses Formular ist abgelaufen" in response.text) == (403, True)


def test_oversized_form_gets_a_page(client, db):
    response = client.post("/accounts/login/", {"username": "x" * 2**21})
    assert (response.status_code, "Das ist zu viel auf einmal" in response.text) == (413, True)


def test_malformed_host_gets_a_page(visitor):
    response = visitor.get("/", headers={"Host": "no host"})
    assert (response.status_code, "nicht richtig angekommen" in response.text) == (400, True)


def test_healthz_is_ok_and_never_cached(client, db):
    response = client.get("/healthz")
    assert (response.json(), "no-store" in response["Cache-Control"]) == ({"status": "ok"}, True)
