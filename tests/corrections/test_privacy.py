import io

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command

from league.actions.corrections.merging import merge_players
from league.actions.corrections.objections import answer_objection, raise_objection
from league.actions.corrections.privacy import anonymise_player, set_short_name
from league.actions.corrections.reverting import revert_change
from league.actions.players.details import Details, change_player
from league.actions.sheets.deal_changes import correct_deal, note_deal
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.basics.uploads import keep_upload, kept_upload
from league.models import Adjustment, Category, Change, Deal, Player, Season
from league.queries.corrections.personal_data import guests_named_like, personal_data
from league.queries.players.hidden_names import public_texts
from league.queries.results.groups import category_standings, club_standings
from league.queries.results.log import log_entries
from league.queries.results.standings import season_standings
from tests.corrections.steps import forget
from tests.factories import (
    ClubFactory,
    PlayerFactory,
    SeasonFactory,
    UserFactory,
    entry,
    friendly_sheet,
    season_sheet,
)

pytestmark = pytest.mark.django_db

ROW = "28*, 20, 21, 18, 19"
OTHERS = ("Anna", "Bert", "Cilli", "Dora")


def whole_database():
    return str([list(model._base_manager.values()) for model in apps.get_models()]).lower()


def results(season):
    rows = season_standings(season, public=True)
    for row in rows:
        row.score.lines = [line._replace(revision=0) for line in row.score.lines]
    return (
        {row.score.player: (row.score, row.club) for row in rows},
        [(club.name, club.halves) for club in club_standings(season, rows)],
        {name: [row.score for row in ranked] for name, ranked in category_standings(season, rows).items()},
    )


def correct(sheet, reason, row="29*, 20, 21, 18, 19"):
    return correct_deal(deal=sheet.deals.get(), entry=entry(row), reason=reason, by=COMMAND)


def test_anonymise_leaves_the_name_in_no_table_and_every_result_as_it_was():
    season = SeasonFactory()
    player = PlayerFactory(name="Zenzi Grünwaldner", addition="Oberdorf", club=ClubFactory())
    player.categories.add(Category.objects.create(name="Damen"))
    duplicate = PlayerFactory(name="Zenzl Grünwalder")
    sheet = season_sheet(season, ROW, players=[player, *OTHERS])
    season_sheet(season, ROW, players=[duplicate, *OTHERS])
    elsewhere = season_sheet(season, ROW, players=["Emil", *OTHERS])
    friendly_sheet(players=["grünwaldner zenzi", "Anna", "Bert"])
    merge_players(duplicate=duplicate, into=player, reason="Grünwalder ist vertippt", by=COMMAND)
    set_short_name(player=player, short_name="Schneckerl", by=COMMAND)
    correct(sheet, "Zenzis Blatt war falsch")
    correct(elsewhere, "laut GRUENWALDNER, der Wirtstochter")
    note_deal(deal=sheet.deals.get(), reason="Zenzi Grünwaldner (Oberdorf) hat vergeben", by=COMMAND)
    objection = raise_objection(deal=elsewhere.deals.get(), note="Schneckerl hat es gesehen", by=COMMAND)
    answer_objection(objection=objection, answer="Mit Zenzi besprochen", by=COMMAND)
    Adjustment.objects.create(season=season, player=player, halves=-10, reason="Grünwaldner zu spät")
    admin = UserFactory(admin=True)
    LogEntry.objects.log_actions(admin.pk, [Player(pk=player.pk, name="Kreszentia Ledig")], CHANGE)
    LogEntry.objects.log_actions(admin.pk, Adjustment.objects.all(), CHANGE)
    Season.objects.update(closed=True)
    before, entries = results(season), Change.objects.count()

    forget(player, guests_named_like(player), also=["Wirtstochter"])

    traces = ("zenz", "nwald", "oberdorf", "schneckerl", "wirtstochter", "kreszentia", "ledig")
    assert [trace for trace in traces if trace in whole_database()] == []
    assert Deal.objects.get(sheet=sheet).note == f"Anonym {player.pk} hat vergeben"
    assert results(season) == before
    assert Change.objects.count() == entries + 2
    call_command("verify", stdout=io.StringIO())


def test_anonymise_spares_a_shared_first_name_at_other_tables():
    season = SeasonFactory()
    own = correct(season_sheet(season, ROW, players=["Franz Huber", *OTHERS]), "Franz und Franz Maier")
    other = correct(season_sheet(season, ROW, players=["Franz Maier", *OTHERS]), "Franz, nicht Huber")

    forget(Player.objects.get(name="Franz Huber"))

    reasons = [Change.objects.get(pk=change.pk).reason for change in (own, other)]
    assert reasons == ["… und Franz Maier", "Franz, nicht …"]


def test_anonymise_a_guest_leaves_namesakes_at_other_sheets():
    sheets = [friendly_sheet("28*, 20, 21") for _ in range(2)]
    changes = [correct(sheet, "Anna hatte 29", "29*, 20, 21") for sheet in sheets]
    guest = sheets[0].stints.first().player

    forget(guest)

    assert [sheet.stints.first().player.name for sheet in sheets] == [f"Anonym {guest.pk}", "Anna"]
    reasons = [Change.objects.get(pk=change.pk).reason for change in changes]
    assert reasons == [f"Anonym {guest.pk} hatte 29", "Anna hatte 29"]


def test_anonymise_someone_called_like_a_hand_leaves_the_log_revertible():
    sheet = season_sheet(SeasonFactory(), "Hosn, 20, 21, 18, 19", players=["Hosn", *OTHERS])
    change = correct(sheet, "vertippt")

    forget(Player.objects.get(name="Hosn"))
    revert_change(change=Change.objects.get(pk=change.pk), reason="doch richtig", by=COMMAND)

    assert sheet.deals.get().hands == sheet.changes.get(pk=change.pk).before["hands"]
    assert sheet.stints.first().hosn == 1


def test_anonymise_keeps_a_growing_text_within_its_field():
    sheet = season_sheet(SeasonFactory(), ROW, players=["Jo", *OTHERS])
    change = correct(sheet, "Jo " * 166)

    forget(Player.objects.get(name="Jo"))

    change.refresh_from_db()
    assert (len(change.reason), "Jo" in change.reason) == (500, False)


def test_anonymise_drops_files_that_wait_for_their_import_and_signs_nobody_out(admin_client):
    upload = keep_upload([("spieler.csv", b"Franz Huber")], "owner")

    anonymise_player(player=PlayerFactory(name="Franz Huber"), by=COMMAND)

    assert (kept_upload(upload, "owner"), admin_client.get("/accounts/").status_code) == (None, 200)


def test_anonymised_player_can_be_neither_named_nor_anonymised_again():
    player = PlayerFactory()
    anonymise_player(player=player, by=COMMAND)

    with pytest.raises(Refused):
        anonymise_player(player=player, by=COMMAND)
    with pytest.raises(Refused):
        set_short_name(player=player, short_name="Franz", by=COMMAND)


def test_former_names_are_logged_for_organisers_exported_and_erased():
    player = PlayerFactory(name="Zenzi Ledig", short_name="Z.")
    change_player(player=player, details=Details("Zenzi Grünwaldner"), by=COMMAND)
    renaming = Change.objects.all()

    assert "Name: Zenzi Ledig → Zenzi Grünwaldner" in log_entries(renaming, public=False)[0].details
    assert (log_entries(renaming, public=True)[0].details, public_texts()("laut Ledig")) == ([], "laut …")
    assert "Zenzi Ledig" in str(personal_data(player))

    forget(player)
    assert [trace for trace in ("zenzi", "ledig") if trace in whole_database()] == []


def test_anonymise_changes_nothing_while_a_word_is_in_doubt():
    sheet = season_sheet(SeasonFactory(), ROW, players=["Karl König", *OTHERS])
    correct(sheet, "Herz König übersehen")
    before = whole_database()

    with pytest.raises(Refused, match="Herz König"):
        anonymise_player(player=sheet.stints.first().player, by=COMMAND)

    assert whole_database() == before


def test_short_name_is_logged_without_the_name_and_reaches_phones():
    sheet = season_sheet(SeasonFactory(), ROW)
    player, revision = sheet.stints.first().player, sheet.revision

    set_short_name(player=player, short_name="  A.  B. ", by=COMMAND)

    sheet.refresh_from_db()
    logged = Change.objects.values_list("action", "player", "before", "after").last()
    assert (Player.objects.get(pk=player.pk).public_name, logged) == (
        "A. B.",
        ("set_short_name", player.pk, None, None),
    )
    assert sheet.revision > revision


def test_short_name_that_another_player_shows_is_refused():
    PlayerFactory(short_name="Franz H.")

    with pytest.raises(Refused, match="schon jemand anderer"):
        set_short_name(player=PlayerFactory(), short_name="franz h.", by=COMMAND)
