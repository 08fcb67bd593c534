import datetime

import pytest
from django.utils import translation

from tests.factories import MatchDayFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("browser", "language"), [("", "de"), ("de-CH", "de"), ("fr", "de"), ("en-GB,de", "en")]
)
def test_browser_chooses_the_language(client, browser, language):
    assert f'<html lang="{language}">' in client.get("/", headers={"accept-language": browser}).text


def test_switch_outweighs_the_browser(client):
    page = client.get("/language/en/?next=/", headers={"accept-language": "de"}, follow=True).text
    assert "Sign in" in page


@pytest.mark.parametrize("back", ["//example.org/", "https://example.org/", "home", "/\\example.org"])
def test_switch_leads_only_to_this_site(client, back):
    assert client.get("/language/en/", {"next": back}).url == "/"


def test_unknown_language_is_404(client):
    assert client.get("/language/fr/").status_code == 404


def test_english_dates_name_the_month():
    with translation.override("en"):
        assert str(MatchDayFactory(date=datetime.date(2026, 12, 3))) == "3 Dec 2026"
