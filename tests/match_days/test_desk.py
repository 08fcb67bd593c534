from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from league.actions.corrections.objections import raise_objection
from league.actions.match_days.check_in import check_in, check_out
from league.actions.match_days.closing import close_round, unlock_sheet
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.models import Round, Season, Sheet
from league.queries.base.evening import evening_of
from league.queries.match_days.attention import concerns
from tests.factories import MatchDayFactory, PlayerFactory, SeasonFactory, UserFactory, friendly_sheet, play
from tests.match_days.hall import DEAL, hall, play_out, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def signed_in(client):
    client.force_login(UserFactory(admin=True))


def troubles(day):
    return {concern.table.number: concern.sentence for concern in concerns(evening_of(day).rounds)}


def test_desk_without_a_round_says_what_to_do(client):
    assert "Noch ist keine Runde ausgelost." in text_of(
        client.get(reverse("desk", args=[MatchDayFactory().pk]))
    )


def test_desk_shows_progress_and_silence_without_a_new_revision(client):
    day, (playing, _waiting) = hall(deals=30)
    play(playing, DEAL)
    url = reverse("desk", args=[day.pk])
    assert "Tisch 1 spielt 1 von 30 Spielen Gerade gemeldet" in text_of(client.get(url))

    Sheet.objects.filter(pk=playing.pk).update(heard_at=timezone.now() - timedelta(minutes=4))

    assert "Vor 4 min gemeldet" in text_of(client.get(url))


def test_concerns_name_each_table_that_needs_a_look():
    day, (silent, slow, _paper, unconfirmed, *fine) = hall(tables=7, deals=8)
    play(silent, *[DEAL] * 7)
    Sheet.objects.filter(pk=silent.pk).update(heard_at=timezone.now() - timedelta(minutes=10))
    play(slow, DEAL)
    play(unconfirmed, *[DEAL] * 8)
    for sheet in fine:
        play_out(sheet)

    assert troubles(day) == {
        1: "Schon länger ist nichts angekommen. Vielleicht hat das Handy keinen Empfang.",
        2: "7 Spiele hinter den meisten Tischen.",
        3: "Noch kein Spiel angekommen. Wird auf Papier geschrieben?",
        4: "Fertig, aber der Tisch hat die Summen nicht bestätigt.",
    }


def test_concerns_in_a_closed_round_are_unfinished_and_unlocked_sheets():
    day, (_stopped, unlocked, done) = hall(tables=3)
    play_out(done)
    close_round(round=done.table.round, anyway=True, by=COMMAND)
    unlock_sheet(sheet=unlocked, by=COMMAND)

    assert troubles(day) == {
        1: "Vor dem Ende gesperrt: Es können Spiele fehlen.",
        2: "Entsperrt, obwohl die Runde abgeschlossen ist.",
    }


def test_desk_lists_objections_of_earlier_days_and_players_without_a_table(client):
    earlier, (sheet, _) = hall()
    objection = raise_objection(deal=play(sheet, DEAL)[0], note="Ich hatte 29", by=COMMAND)
    day, _ = hall(season=earlier.season, position=2)
    check_in(day=day, player=PlayerFactory(name="Spät Dran"), by=COMMAND)

    response = client.get(reverse("desk", args=[day.pk]))

    assert reverse("answer_objection", args=[objection.pk]) in response.text
    assert "Anwesend, aber an keinem Tisch: Spät Dran" in text_of(response)


@pytest.mark.parametrize("page", ["desk", "projector", "print_results", "print_seating", "prize_list"])
def test_hall_pages_ask_as_many_queries_for_more_tables(client, page):
    counts = []
    for tables in (2, 6):
        day, sheets = hall(tables)
        for sheet in sheets:
            play(sheet, DEAL)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(reverse(page, args=[day.pk])).status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_close_round_warns_and_names_the_tables_then_closes_and_reopens(client):
    day, (done, slow) = hall()
    play_out(done)
    arguments = [day.pk, slow.table.round_id]

    warning = text_of(client.post(reverse("close_round", args=arguments)))
    assert ("Tisch 1" in warning, "Tisch 2" in warning, Round.objects.get().closed) == (False, True, False)

    client.post(reverse("close_round", args=arguments), {"anyway": ""})
    assert Round.objects.get().closed

    client.post(reverse("reopen_round", args=arguments))
    assert not Round.objects.get().closed


def test_desk_sheet_ends_a_slow_table_only_as_it_was_seen(client):
    _, (sheet,) = hall(tables=1, deals=30)
    seen, newer = play(sheet, DEAL, DEAL)
    url = reverse("desk_sheet", args=[sheet.public_id])

    def step(name, deal):
        client.post(url, {"step": name, "epoch": 0, "last_deal": deal.client_id}, follow=True)
        return Sheet.objects.get().finished

    assert [step("end", seen), step("end", newer), step("resume", newer), step("confirm", newer)] == [
        False,
        True,
        False,
        False,
    ]


def test_desk_sheet_of_a_friendly_game_is_not_found(client):
    assert client.get(reverse("desk_sheet", args=[friendly_sheet().public_id])).status_code == 404


def test_hall_pages_show_a_table_of_token_games(client):
    day, (first,) = hall(tables=1, season=SeasonFactory(preset="hosn-obe"))
    play(first, DEAL)
    record_event(sheet=first, event=Event.END, by=COMMAND)
    rematch = start_rematch(sheet=first, by=COMMAND)
    play(rematch, DEAL)

    def page(name, *arguments):
        return text_of(client.get(reverse(name, args=arguments)))

    assert "Partie 2, Spiele: 1" in page("desk", day.pk)
    assert "Tisch 1 Partie 2" in page("projector", day.pk)
    assert "1. Liste dieses Tisches" in page("desk_sheet", rematch.public_id)
    assert "Diese Partie zählt nur" in page("close_round", day.pk, first.table.round_id)
    assert "Summe" not in page("print_paper", day.pk)


def test_paper_table_needs_attention_only_once_the_others_have_finished(client):
    day, (paper, *phones) = hall(tables=3, deals=8)
    desk, table = reverse("desk", args=[day.pk]), reverse("desk_sheet", args=[paper.public_id])
    for sheet in phones:
        play(sheet, *[DEAL] * 4)

    noted = text_of(client.post(table, {"kept_on": "paper"}, follow=True))
    assert "Im Moment nichts." in noted
    assert "Tisch 1 auf Papier" in noted

    for sheet in phones:
        play(sheet, *[DEAL] * 4)
    assert "Tisch 1 Die Papierliste ist noch einzutippen." in text_of(client.get(desk))
    assert "Tisch 1 Noch kein Spiel" in text_of(client.post(table, {"kept_on": "phone"}, follow=True))


def test_desk_of_a_closed_season_offers_no_steps(client):
    day, (sheet,) = hall(tables=1)
    Season.objects.update(closed=True)

    assert "Runde abschließen" not in text_of(client.get(reverse("desk", args=[day.pk])))
    text = text_of(client.get(reverse("desk_sheet", args=[sheet.public_id])))
    assert "Diese Saison ist abgeschlossen" in text
    assert "Summen eintippen" not in text


def test_desk_points_out_a_seat_whose_player_has_gone_home(admin_client):
    day, (sheet,) = hall(tables=1)
    gone = sheet.stints.first().player
    check_out(day=day, player=gone, by=COMMAND)

    page = admin_client.get(reverse("desk", args=[day.pk]))

    assert f"{gone} ist heimgegangen, hat hier aber noch einen Platz." in text_of(page)
