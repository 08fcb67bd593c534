import datetime

import pytest
from django.urls import reverse

from league.actions.corrections.objections import answer_objection, raise_objection
from league.actions.corrections.sheet_corrections import void_sheet
from league.actions.seasons import close_season
from league.actions.sheets.deal_changes import void_deal
from league.actions.sheets.deals import undo_deal
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.basics.refusals import Refused
from league.models import Change, MatchDay, Objection, Player, Season
from league.web.throttle import OBJECTIONS
from tests.corrections.steps import text_of
from tests.factories import SeasonFactory, friendly_sheet, organiser_of, season_sheet

pytestmark = pytest.mark.django_db

NOTE = "Ich hatte 29, Gruß Bert"


@pytest.fixture
def sheet():
    return season_sheet(SeasonFactory(objection_days=3), "20*, 19, 18, 17, 16")


@pytest.fixture(params=["object_to_deal", "table_object_to_deal"])
def page(request, sheet):
    door = sheet.key if request.param.startswith("table") else sheet.public_id
    return reverse(request.param, args=[door, sheet.deals.get().pk])


def played_days_ago(days):
    MatchDay.objects.update(date=evening_date() - datetime.timedelta(days=days))


def test_objection_is_kept_once_and_only_organisers_read_it(client, sheet, page):
    client.post(page, {"note": NOTE})
    shown = client.post(page, {"note": NOTE}, follow=True)

    assert Objection.objects.get().note == NOTE
    assert "Bert" not in str(list(Change.objects.values()))
    for response in (shown, client.get(reverse("table_corrections", args=[sheet.key]))):
        assert NOTE not in text_of(response)
    client.force_login(organiser_of(sheet.season))
    assert NOTE in text_of(client.get(reverse("sheet_corrections", args=[sheet.public_id])))


@pytest.mark.parametrize(("days", "taken"), [(3, 1), (4, 0)])
def test_objection_is_taken_until_the_deadline(client, page, days, taken):
    played_days_ago(days)

    client.post(page, {"note": NOTE})

    assert Objection.objects.count() == taken


def test_objection_in_a_closed_season_or_a_friendly_game_is_refused(client, page):
    Season.objects.update(closed=True)
    friendly = friendly_sheet("20, 19, 18")

    for url in (page, reverse("table_object_to_deal", args=[friendly.key, friendly.deals.get().pk])):
        assert client.post(url, {"note": NOTE}).context["form"].non_field_errors()

    assert not Objection.objects.exists()


def test_objections_are_throttled_and_the_note_stays(client, page):
    client.get(page)

    answers = [client.post(page, {"note": f"Nummer {n}"}) for n in range(OBJECTIONS.per_device + 1)]

    assert [answer.status_code for answer in answers] == [302] * OBJECTIONS.per_device + [429]
    assert f"Nummer {OBJECTIONS.per_device}" in answers[-1].text


def test_answer_reaches_the_player_without_hidden_names(client, sheet, page):
    Player.objects.filter(name="Bert").update(short_name="B.")
    client.post(page, {"note": NOTE})
    client.force_login(organiser_of(sheet.season))
    answer = reverse("answer_objection", args=[Objection.objects.get().pk])

    assert client.post(answer, {"answer": "Bert hatte 19."}).url == reverse("desk", args=[sheet.match_day.pk])
    assert client.post(answer, {"answer": "Oder doch?"}).context["form"].non_field_errors()

    client.logout()
    assert "B. hatte 19." in text_of(client.get(page))


def test_answer_stands_on_the_deals_page_after_the_deadline(client, sheet, page):
    deal_page = reverse("deal", args=[sheet.public_id, sheet.deals.get().pk])
    Player.objects.filter(name="Bert").update(short_name="B.")
    client.post(page, {"note": NOTE}, follow=True)
    assert "Wartet auf Antwort." in text_of(client.get(deal_page))
    played_days_ago(4)

    answer_objection(objection=Objection.objects.get(), answer="Bert hatte 19.", by=COMMAND)

    shown = text_of(client.get(deal_page))
    assert ("B. hatte 19." in shown, "Ich hatte" in shown, "Bert" in shown) == (True, False, False)


STRIKES = {
    "voided deal": lambda deal: void_deal(deal=deal, reason="doppelt", by=COMMAND),
    "undone deal": lambda deal: undo_deal(sheet=deal.sheet, number=1, deal_id=deal.client_id, by=COMMAND),
    "voided sheet": lambda deal: void_sheet(sheet=deal.sheet, reason="doppelt", by=COMMAND),
}


@pytest.mark.parametrize("strike", STRIKES)
def test_answer_outlasts_its_deal_and_sheet(client, sheet, page, strike):
    deal = sheet.deals.get()
    objection = raise_objection(deal=deal, note=NOTE, by=COMMAND)
    STRIKES[strike](deal)
    answer_objection(objection=objection, answer="Du hast recht.", by=COMMAND)

    for url in (page, reverse("deal", args=[sheet.public_id, deal.pk])):
        shown = text_of(client.get(url, follow=True))
        assert ("Du hast recht." in shown, "Ich hatte" in shown) == (True, False)
        assert ("Cilli" in shown) == (strike != "voided sheet")
    at_table = reverse("table_object_to_deal", args=[sheet.key, deal.pk])
    assert at_table in client.get(reverse("table_corrections", args=[sheet.key])).text


def test_voided_sheet_shows_no_answer_while_results_are_held_back(client, sheet):
    deal = raise_objection(deal=sheet.deals.get(), note=NOTE, by=COMMAND).deal
    STRIKES["voided sheet"](deal)
    MatchDay.objects.update(results_held=True)

    for route in ("deal", "object_to_deal"):
        assert client.get(reverse(route, args=[sheet.public_id, deal.pk])).status_code == 404


def test_open_objection_marks_its_deal_is_listed_and_keeps_the_season_open(client, admin_client, sheet):
    season, objection = sheet.season, raise_objection(deal=sheet.deals.get(), note=NOTE, by=COMMAND)
    pages = [
        reverse("organise"),
        *(reverse(name, args=[season.slug]) for name in ("organise_season", "close_season")),
    ]

    def noticed():
        public = client.get(sheet.get_absolute_url()).text
        assert NOTE not in public
        return {
            'aria-label="ein Einspruch' in public,
            *(NOTE in text_of(admin_client.get(url)) for url in pages),
        }

    assert noticed() == {True}
    with pytest.raises(Refused, match="1 Einspruch"):
        close_season(season=season, by=COMMAND)

    answer_objection(objection=objection, answer="Es bleibt dabei.", by=COMMAND)
    assert noticed() == {False}
    close_season(season=season, by=COMMAND)
    assert Season.objects.get().closed
