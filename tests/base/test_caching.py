import gzip
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.test import Client

from league.actions.results.holding import hold_results
from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND, writing
from league.models import Revision, Stint
from league.web.caching import cached_page
from tests.factories import UserFactory, entry, play, season_sheet
from tests.leagues import names_shown, small_season

pytestmark = pytest.mark.django_db


@pytest.fixture
def sheet():
    return season_sheet(small_season(slug="liga"), "Hosn, 30", players=["Anna", "Bert"])


def test_unchanged_page_takes_one_query_and_comes_compressed(client, sheet, django_assert_num_queries):
    first = client.get("/seasons/liga/")

    with django_assert_num_queries(1):
        again = client.get("/seasons/liga/", headers={"accept-encoding": "gzip, br"})

    assert (again["Content-Encoding"], gzip.decompress(again.content)) == ("gzip", first.content)
    assert again["Cache-Control"] == "no-cache"
    assert set(again["Vary"].split(", ")) == {"Accept-Encoding", "Cookie", "Accept-Language"}


def test_etag_holds_until_the_next_write(client, sheet):
    known = {"if-none-match": client.get("/seasons/liga/")["ETag"]}
    assert client.get("/seasons/liga/", headers=known).status_code == 304

    [deal] = play(sheet, "8, Hosn")
    assert names_shown(client.get("/seasons/liga/", headers=known)) == ["Bert", "Anna"]
    correct_deal(deal=deal, entry=entry("Hosn, 8"), reason="Vertauscht", by=COMMAND)
    assert names_shown(client.get("/seasons/liga/")) == ["Anna", "Bert"]
    hold_results(day=sheet.match_day, by=COMMAND)
    assert names_shown(client.get("/seasons/liga/")) == []


def test_page_is_renewed_by_a_restore_with_the_same_revision(client, sheet):
    known = {"if-none-match": client.get("/seasons/liga/")["ETag"]}
    Stint.objects.filter(player__name="Bert").update(halves=100)
    Revision.objects.update(history="restored")

    assert names_shown(client.get("/seasons/liga/", headers=known)) == ["Bert", "Anna"]


def test_etag_ends_with_a_new_release(client, sheet, settings):
    known = {"if-none-match": client.get("/seasons/liga/")["ETag"]}
    settings.RELEASE = "next"

    assert client.get("/seasons/liga/", headers=known).status_code == 200


def test_language_and_query_have_pages_of_their_own(client, sheet):
    assert '<html lang="de">' in client.get("/seasons/liga/").text
    assert '<html lang="en">' in client.get("/seasons/liga/", headers={"accept-language": "en"}).text
    assert names_shown(client.get("/seasons/liga/?sort=-name")) == ["Bert", "Anna"]


def test_signed_in_page_is_shared_with_nobody(client, sheet):
    admin = Client()
    admin.force_login(UserFactory(admin=True))

    pages = [reader.get("/seasons/liga/") for reader in (admin, client, admin)]

    assert ['href="/organise/"' in page.text for page in pages] == [True, False, True]
    assert "private" in pages[0]["Cache-Control"]
    assert admin.get("/seasons/liga/", headers={"if-none-match": pages[0]["ETag"]}).status_code == 304


def test_page_with_a_csrf_token_is_not_kept(rf, sheet):
    view = cached_page(lambda request: HttpResponse(get_token(request)))

    assert view(rf.get("/")).content != view(rf.get("/")).content


def test_cached_page_refuses_a_post(client, sheet):
    assert client.post("/seasons/liga/").status_code == 405


def test_simultaneous_readers_share_one_rendering(rf, transactional_db):
    with writing(COMMAND):
        rendered, together = [], Barrier(8)

    @cached_page
    def view(request):
        rendered.append(Revision.objects.get())
        return HttpResponse("page")

    def read(_):
        together.wait()
        try:
            return view(rf.get("/")).content
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert (list(pool.map(read, range(8))), len(rendered)) == ([b"page"] * 8, 1)
