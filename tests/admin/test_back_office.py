import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.actions.corrections.objections import raise_objection
from league.actions.match_days.check_in import check_in
from league.actions.players.details import Details, change_player
from league.actions.sheets.deal_changes import correct_deal, void_deal
from league.actions.writing import COMMAND
from league.models import Adjustment, Category, Change, Club, Player, Season, Sheet, SiteSettings, TableCard
from league.queries.results.standings import season_standings
from league.queries.sheets.sums import differences
from tests.factories import (
    ClubFactory,
    MatchDayFactory,
    PlayerFactory,
    SeasonFactory,
    UserFactory,
    entry,
    friendly_sheet,
    season_sheet,
)

pytestmark = pytest.mark.django_db

REGISTERED = [model for model in admin.site._registry if model._meta.app_label == "league"]
ROWS = ("20*, 19, 18, 17, 16", "24, 25*, 26, 27, 28")


def add_league():
    """Something of every model."""
    player = PlayerFactory(club=ClubFactory())
    player.categories.add(Category.objects.create(name=f"Kategorie {player.pk}"))
    sheet = season_sheet(SeasonFactory(), *ROWS, players=(player, "Bert", "Cilli", "Dora", "Emil"))
    day = sheet.match_day
    check_in(day=day, player=player, by=COMMAND)
    raise_objection(deal=sheet.deals.get(number=1), note="Stimmt nicht", by=COMMAND)
    void_deal(deal=sheet.deals.get(number=2), reason="Doppelt", by=COMMAND)
    Adjustment.objects.create(season=day.season, match_day=day, player=player, halves=-2, reason="Zu spät")
    TableCard.objects.create(match_day=day, number=1, code=f"GEHEIM{day.pk}")
    SiteSettings.objects.get_or_create()
    friendly_sheet("20, 19, 18")
    return sheet


@pytest.fixture
def sheet(client):
    client.force_login(UserFactory(admin=True))
    return add_league()


def url(model, page, *arguments):
    return reverse(f"admin:league_{model._meta.model_name}_{page}", args=arguments)


def everything():
    models = apps.get_app_config("league").get_models(include_auto_created=True)
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def deal_form(client, deal, **typed):
    form = client.get(url(deal, "change", deal.pk)).context["adminform"].form
    return {
        **{field.name: field.value() or "" for field in form},
        "reason": "Vertippt",
        "_save": "1",
        **typed,
    }


def test_pages_of_every_model_open_and_show_no_key(client, sheet):
    secrets = [*Sheet.objects.values_list("key", "watch_key"), *TableCard.objects.values_list("key", "code")]
    pages = []
    for model in REGISTERED:
        ends = {model.objects.order_by(order).first().pk for order in ("pk", "-pk")}
        pages += [
            url(model, "changelist"),
            url(model, "changelist") + "?q=e&o=1",
            url(model, "history", min(ends)),
        ]
        pages += [url(model, "change", pk) for pk in ends]

    for page in pages:
        response = client.get(page, follow=True)
        shown = [secret for pair in secrets for secret in pair if secret in response.text]
        assert (page, response.status_code, shown) == (page, 200, [])
        for _, address in response.context.get("pages", ()):
            assert not address.startswith("/admin/") or client.get(address).status_code == 200


def test_no_form_inline_bulk_action_or_delete_of_any_model_writes_past_the_actions(client, sheet):
    before = everything()
    inlines = {
        f"{prefix}-{name}": value
        for prefix in ("stints", "deals", "match_days", "memberships", "rounds", "attendances", "form")
        for name, value in {"TOTAL_FORMS": 1, "INITIAL_FORMS": 1, "0-id": 1, "0-DELETE": "on"}.items()
    }

    for model in REGISTERED:
        fields = {field.name: "1" for field in model._meta.get_fields() if field.name != "name"}
        pk = model.objects.order_by("pk").first().pk
        for page, data in [
            (url(model, "add"), fields),
            (url(model, "changelist"), {"action": "delete_selected", "_selected_action": pk, "post": "yes"}),
            (url(model, "changelist"), {**inlines, "_save": "1"}),
            (url(model, "change", pk), {**fields, **inlines, "_save": "1"}),
            (url(model, "change", pk), {**fields, **inlines, "_saveasnew": "1"}),
            (url(model, "delete", pk), {"post": "yes"}),
        ]:
            client.post(page, data)
        assert everything() == before, model


def test_staff_with_every_permission_is_still_no_admin(client, sheet):
    staff = UserFactory(is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    client.force_login(staff)

    for model in REGISTERED:
        pk = model.objects.first().pk
        answers = [
            client.get(url(model, "changelist"), follow=True),
            client.get(url(model, "change", pk)),
            client.post(url(model, "change", pk), {"name": "Neu"}),
            client.post(url(model, "delete", pk), {"post": "yes"}),
        ]
        assert [answer.status_code for answer in answers] == [403] * 4, model


def test_lists_ask_the_same_for_any_length(client, sheet):
    def queries_for(model):
        with CaptureQueriesContext(connection) as queries:
            client.get(url(model, "changelist"))
        return len(queries)

    short = {model: queries_for(model) for model in REGISTERED}
    add_league()

    assert {model: queries_for(model) for model in REGISTERED} == short


def test_deal_is_corrected_with_a_reason_and_the_standings_follow(client, sheet):
    deal = sheet.deals.get(number=1)

    client.post(url(deal, "change", deal.pk), deal_form(client, deal, hand_4="HA HK H9"))

    change, first = Change.objects.last(), season_standings(sheet.season, public=True)[0]
    assert (change.action, change.reason, change.user.is_superuser) == ("correct_deal", "Vertippt", True)
    assert (change.before["hands"][4], first.name, first.score.halves) == ("16", "Emil", 60)
    assert (differences(), LogEntry.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("typed", "at"), [({"hand_4": "23"}, "hand_4"), ({"reason": ""}, "reason"), ({"knocker": ""}, "knocker")]
)
def test_deal_passes_the_checks(client, sheet, typed, at):
    deal, before = sheet.deals.get(number=1), everything()

    response = client.post(url(deal, "change", deal.pk), deal_form(client, deal, **{"hand_4": "30", **typed}))

    assert list(response.context["adminform"].form.errors) == [at]
    assert everything() == before


def test_deal_of_a_closed_season_stays(client, sheet):
    Season.objects.update(closed=True)
    deal, before = sheet.deals.get(number=1), everything()

    response = client.post(url(deal, "change", deal.pk), deal_form(client, deal, hand_4="30"))

    assert "abgeschlossen" in response.text
    assert everything() == before


def test_deal_changed_meanwhile_stops_once_and_shows_the_change(client, sheet):
    deal = sheet.deals.get(number=1)
    typed = deal_form(client, deal, hand_4="30")
    correct_deal(deal=deal, entry=entry("20*, 29, 18, 17, 16"), reason="Kam zuvor", by=COMMAND)

    stopped = client.post(url(deal, "change", deal.pk), typed)
    form = stopped.context["adminform"].form
    assert ("Kam zuvor" in stopped.text, form["hand_4"].value()) == (True, "30")

    assert (
        client.post(url(deal, "change", deal.pk), {**typed, "seen": form["seen"].value()}).status_code == 302
    )


@pytest.mark.parametrize("query", ["Müller", "mueller", "MULLER josef", "müll gmunden"])
def test_search_finds_a_name_in_any_spelling(client, sheet, query):
    player = PlayerFactory(name="Josef Müller", club=ClubFactory(name="KV Gmunden"))

    assert list(client.get(url(Player, "changelist"), {"q": query}).context["cl"].result_list) == [player]


def test_players_are_listed_in_dictionary_order(client):
    client.force_login(UserFactory(admin=True))
    for name in ("Zauner", "Öller", "adler", "Pichler"):
        PlayerFactory(name=name)

    listed = client.get(url(Player, "changelist")).context["cl"].result_list

    assert [player.name for player in listed] == ["adler", "Öller", "Pichler", "Zauner"]


@pytest.mark.parametrize("model", [Club, Category])
def test_club_or_category_is_added_renamed_and_removed_through_the_log(client, sheet, model):
    taken, kind = model.objects.get().name, model._meta.model_name
    client.post(url(model, "add"), {"name": "Neu"})
    pk = model.objects.get(name="Neu").pk

    assert client.post(url(model, "change", pk), {"name": taken.upper()}).context["errors"]
    client.post(url(model, "change", pk), {"name": "Anders"})
    assert model.objects.get(pk=pk).name == "Anders"
    assert client.get(url(model, "delete", pk)).status_code == 200
    client.post(url(model, "delete", pk), {"post": "yes"})

    assert [change.action for change in Change.objects.all()][-3:] == [
        f"{verb}_{kind}" for verb in ("add", "rename", "remove")
    ]
    assert (model.objects.count(), LogEntry.objects.count()) == (1, 0)


def test_player_is_renamed_and_changes_club_except_in_a_closed_season(client, sheet):
    player, club = sheet.stints.first().player, ClubFactory()
    closed = season_sheet(SeasonFactory(), players=(player, "Bert", "Cilli", "Dora", "Emil")).season
    Season.objects.filter(pk=closed.pk).update(closed=True)
    page = url(player, "change", player.pk)

    assert client.post(page, {"name": "bert"}).context["errors"]
    assert client.post(page, {"name": "Anna", "club": "9" * 30, "categories": "9" * 30}).context["errors"]
    client.post(page, {"name": "Anna", "club": club.pk})

    assert Player.objects.get(pk=player.pk).name == "Anna"
    assert dict(player.memberships.values_list("season", "club")) == {
        sheet.season.pk: club.pk,
        closed.pk: player.club_id,
    }
    assert Change.objects.filter(action="rename_player").get().player == player


@pytest.mark.parametrize("model", ["sheet", "deal"])
def test_filter_by_match_day_has_a_german_title(client, sheet, model):
    MatchDayFactory.create_batch(2)

    assert "Nach Spieltag" in client.get(reverse(f"admin:league_{model}_changelist")).text


@pytest.mark.parametrize("query", ["2", "Spiel 2", "bert 2"])
def test_deals_are_found_by_their_number(admin_client, query):
    sheet = season_sheet(SeasonFactory(name="Liga 2026"), *ROWS)

    found = admin_client.get(reverse("admin:league_deal_changelist"), {"q": query}).context["cl"].result_list

    assert list(found) == [sheet.deals.get(number=2)]


def test_old_form_of_a_player_does_not_undo_a_later_change(admin_client):
    player = season_sheet(SeasonFactory()).stints.first().player
    page = reverse("admin:league_player_change", args=[player.pk])
    seen = admin_client.get(page).context["adminform"].form["seen"].value()
    change_player(player=player, details=Details("Anna", club="SV Neu"), by=COMMAND)

    answer = admin_client.post(page, {"name": "Anni", "seen": seen})

    player.refresh_from_db()
    assert ("erledigt oder geändert" in answer.text, player.name, str(player.club)) == (
        True,
        "Anna",
        "SV Neu",
    )
