import pytest
from django.test import Client
from django.urls import reverse

from league.models import Change
from league.queries.base.site import site_settings
from tests.factories import SeasonFactory, season_sheet

pytestmark = pytest.mark.django_db

NOINDEX = '<meta name="robots" content="noindex">'


def save(client, **fields):
    return client.post(reverse("site_settings"), {"name": "Bezirksliga", **fields})


def test_site_settings_show_at_once_as_text_and_are_logged_without_it(admin_client):
    visitor = Client()
    visitor.get("/")

    save(admin_client, imprint="Max <b>Muster</b>\nDorf 1", privacy_notice="Ein Satz.", guests_may_start="on")

    assert "Bezirksliga" in visitor.get("/").text
    assert "<p>Max &lt;b&gt;Muster&lt;/b&gt;<br>Dorf 1</p>" in visitor.get(reverse("imprint")).text
    assert "<p>Ein Satz.</p>" in visitor.get(reverse("privacy")).text
    assert Change.objects.get().after == {"guests_may_start": True, "may_be_indexed": False}


@pytest.mark.parametrize("bad", [{"name": ""}, {"name": "a\x07b"}, {"name": "x" * 61}, {"imprint": "\0"}])
def test_site_settings_with_bad_input_keep_what_was_typed(admin_client, bad):
    page = save(admin_client, privacy_notice="Ein langer Text", **bad)

    assert "Ein langer Text" in page.text
    assert page.context["form"].errors.keys() == bad.keys()
    assert site_settings().name == "Hosn obe"


@pytest.mark.parametrize("page", ["imprint", "privacy"])
def test_unwritten_page_offers_writing_to_the_admin_alone(admin_client, page):
    offers = [reverse("site_settings") in one.get(reverse(page)).text for one in (Client(), admin_client)]

    assert offers == [False, True]


def test_indexing_opens_public_pages_but_never_files_or_table_links(admin_client):
    season = SeasonFactory()
    sheet = season_sheet(season, "28*, 20, 21, 18, 19")
    paths = [season.get_absolute_url(), f"/api/seasons/{season.slug}/standings", sheet.table_url]

    def kept_out():
        answers = [Client().get(path) for path in paths]
        return [NOINDEX in answer.text or answer.get("X-Robots-Tag") == "noindex" for answer in answers]

    assert kept_out() == [True, True, True]
    save(admin_client, may_be_indexed="on")
    assert kept_out() == [False, True, True]
