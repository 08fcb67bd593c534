import logging
from http.cookies import SimpleCookie
from urllib.parse import quote, urlencode

import pytest

from league.models import Sheet
from league.models.keys import new_key
from tests.factories import PASSWORD, SeasonFactory, friendly_sheet
from tests.servers import Server, Site
from tracker.redaction import without_keys

KEY = "k3y-of_a-table"


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/admin/", "/api/docs", "/nowhere/"])
def test_policy_allows_no_inline_script_and_no_framing(client, path):
    answer = client.get(path)

    assert answer["Content-Security-Policy"] == (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    )
    assert answer["Referrer-Policy"] == "same-origin"


@pytest.mark.django_db
def test_embedded_standings_may_be_framed_from_the_cache_too(client):
    path = f"/seasons/{SeasonFactory().slug}/embed/"
    etag = client.get(path)["ETag"]

    for answer in (client.get(path), client.get(path, headers={"If-None-Match": etag})):
        assert "frame-ancestors" not in answer["Content-Security-Policy"]
        assert "X-Frame-Options" not in answer


@pytest.mark.parametrize(
    "door",
    ["/t/", "/w/", "/c/", "/api/sheets/", "/api/watch/", "/accounts/welcome/", "/accounts/first-admin/"],
)
@pytest.mark.parametrize("spell", [str, str.upper, lambda path: quote(path, safe="")])
def test_log_loses_the_key_of_every_door(door, spell):
    assert without_keys(f"GET {spell(door)}{KEY}/deals/3") == f"GET {spell(door)}[key]/deals/3"


def test_log_loses_a_key_outside_its_path_and_keeps_the_rest():
    traceback = (
        'File "league/api/sheets.py", in _get_response_for_error: /seasons/winter-2026/ OperationalError'
    )

    assert without_keys(f"Key (key)=({new_key()}) already exists") == "Key (key)=([key]) already exists"
    assert without_keys(traceback) == traceback


@pytest.mark.django_db
def test_servers_log_holds_no_key_of_a_failed_request(client, caplog):
    sheet = friendly_sheet()
    # Not a rule set at all, so that the page fails.
    Sheet.objects.update(options=sheet.watch_key)
    client.raise_request_exception = False

    assert client.get(sheet.table_url).status_code == 500

    console = next(handler for handler in logging.getLogger().handlers if handler.name == "console")
    log = "\n".join(map(console.format, caplog.records))
    assert ("/t/[key]/" in log, "Traceback" in log) == (True, True)
    assert (sheet.key in log, sheet.watch_key in log) == (False, False)


def test_behind_https_the_deployment_check_is_clean_and_signing_in_works(tmp_path):
    site = Site(tmp_path / "data", {"HOSNOBE_PUBLIC_URL": "https://liga.example.org"})
    site.run("check", "--deploy", "--fail-level", "WARNING")
    path = site.python("from tracker.accounts.first_admin import *; print(first_admin_path())")
    proxied = {"Host": "liga.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}

    with Server(site) as server:
        plain = server.get("/rules/")
        server.request("POST", path, b"without=a-csrf-token", **proxied)
        page = server.get(path, **proxied)
        token = SimpleCookie(page.headers["Set-Cookie"])["csrftoken"].value
        form = {
            "username": "chefin",
            "password": PASSWORD,
            "repeated": PASSWORD,
            "csrfmiddlewaretoken": token,
        }
        sent = {
            "Cookie": f"csrftoken={token}",
            "Origin": "https://liga.example.org",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        answer = server.request("POST", path, urlencode(form).encode(), **proxied, **sent)

    cookies = SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie")))
    assert "/accounts/first-admin/[key]/" in server.output
    assert server.output.count(path) == 1, "only where it is printed for the admin"
    assert (plain.status, plain.headers["Location"]) == (301, "https://liga.example.org/rules/")
    assert (answer.status, answer.headers["Strict-Transport-Security"]) == (302, "max-age=31536000")
    assert {name: cookie["secure"] for name, cookie in cookies.items()} == dict.fromkeys(
        ["csrftoken", "messages", "sessionid"], True
    )
