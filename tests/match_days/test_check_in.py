import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.actions.match_days.check_in import add_fillers, check_in
from league.actions.writing import COMMAND
from league.models import Attendance, Player, Season
from tests.corrections.steps import text_of
from tests.factories import ClubFactory, MatchDayFactory, PlayerFactory, organiser_of, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def day(client):
    day = MatchDayFactory(table_count=4)
    client.force_login(organiser_of(day.season))
    return day


def present(day):
    return sorted(str(one.player) for one in day.attendances.filter(present=True))


def change(client, day, player, **data):
    url = reverse("change_attendance", args=[day.pk])
    return client.post(url, {"player": getattr(player, "pk", player), **data}, follow=True)


@pytest.mark.parametrize(
    ("typed", "found", "meant"),
    [
        ("muller", ["Jörg Müller"], None),
        ("Mueller, Jörg", ["Jörg Müller"], "Jörg Müller"),
        ("Mueller, Jö", ["Jörg Müller"], None),
        ("ber", ["Anna Berger", "Hans Huber", "Hans Huber (jun.)", "Johanna Huber"], None),
        ("hans huber", ["Hans Huber", "Hans Huber (jun.)"], None),
        ("huber jun", ["Hans Huber (jun.)", "Hans Huber", "Johanna Huber"], None),
        ("hans huber jun", ["Hans Huber (jun.)", "Hans Huber"], "Hans Huber (jun.)"),
        ("Anna Huber", [], None),
        ("Josef Bauer", [], None),
        ("Anna Bergner", ["Anna Berger"], None),
        ("\0<b>", [], None),
    ],
)
def test_search_finds_and_means_one_only_if_it_is_clear(client, day, typed, found, meant):
    for name, addition in [
        ("Jörg Müller", ""),
        ("Hans Huber", ""),
        ("Hans Huber", "jun."),
        ("Anna Berger", ""),
        ("Johanna Huber", ""),
        ("Josef Neubauer", ""),
    ]:
        PlayerFactory(name=name, addition=addition)

    page = client.get(reverse("check_in_search", args=[day.pk]), {"q": typed})

    assert [str(player) for player, *_ in page.context["found"]] == found
    assert page.context["meant"] == (meant and next(p for p in Player.objects.all() if str(p) == meant))


def test_check_in_twice_lists_once(client, day):
    anna = PlayerFactory(name="Anna")

    change(client, day, anna)
    page = change(client, day, anna)

    assert (present(day), day.season.changes.count()) == (["Anna"], 1)
    assert "1 Spieler ist da" in text_of(page)


@pytest.mark.parametrize("player", ["", "x", "9" * 30, "²", 999_999])
def test_check_in_of_nobody_says_so(client, day, player):
    assert "Diesen Spieler gibt es nicht" in text_of(change(client, day, player))


def test_check_in_of_a_merged_player_is_refused(client, day):
    page = change(client, day, PlayerFactory(merged_into=PlayerFactory()))

    assert ("zusammengeführt" in text_of(page), present(day)) == (True, [])


def test_closed_season_takes_no_check_in(client, day):
    Season.objects.update(closed=True)

    change(client, day, PlayerFactory())
    client.post(reverse("check_in", args=[day.pk]), {"name": "Resi Neu"})

    assert (present(day), Player.objects.count()) == ([], 1)


def test_walk_in_joins_the_league_with_a_club(client, day):
    club = ClubFactory(name="SV Au")

    client.post(reverse("check_in", args=[day.pk]), {"name": " Resi  Neu", "club": "sv au"})

    assert (present(day), Player.objects.members().get().club) == (["Resi Neu"], club)


def test_walk_in_with_a_similar_name_is_pointed_out_first(client, day):
    PlayerFactory(name="Anna Berger", club=ClubFactory(name="SV Au"))
    url = reverse("check_in", args=[day.pk])

    page = client.post(url, {"name": "Berger Anna"})
    assert ("Ähnliche Namen gibt es schon: Anna Berger, SV Au" in text_of(page), present(day)) == (True, [])

    client.post(url, page.context["walk_in"].data.dict())
    assert (present(day), 'type="checkbox" name="checked" value="Berger Anna"' in page.text) == ([], True)

    client.post(url, {"name": "Berger Anna", "checked": "Berger Anna"})
    assert present(day) == ["Berger Anna"]


def test_namesake_needs_an_addition(client, day):
    PlayerFactory(name="Hans Huber")
    url, typed = reverse("check_in", args=[day.pk]), {"name": "Hans Huber", "checked": "Hans Huber"}

    assert "Zusatz" in client.post(url, typed).context["walk_in"].non_field_errors()[0]
    client.post(url, {**typed, "addition": "Oberau"})

    assert present(day) == ["Hans Huber (Oberau)"]


def test_mark_from_an_old_tab_does_not_check_in_someone_who_has_left(client, day):
    anna = PlayerFactory(name="Anna")
    change(client, day, anna)
    change(client, day, anna, do="leave")

    page = change(client, day, anna, do="mark", keeps_score="on", only="keeps_score")

    assert (present(day), "Anna ist inzwischen ausgetragen" in text_of(page)) == ([], True)


def test_marks_are_saved_and_scorekeeping_is_remembered(client, day):
    anna = PlayerFactory()
    change(client, day, anna)

    change(client, day, anna, do="mark", keeps_score="on", filler="on", fixed_table="4")
    check_in(day=MatchDayFactory(), player=anna, by=COMMAND)

    marks = Attendance.objects.order_by("pk").values_list("keeps_score", "ranked", "fixed_table")
    assert list(marks) == [(True, False, 4), (True, True, None)]


def test_guest_who_stops_being_a_filler_joins_the_league(client, day):
    (filler,) = add_fillers(day=day, names=["Wirtin"], by=COMMAND)

    change(client, day, filler.player, do="mark", filler="on", keeps_score="on")
    assert list(Player.objects.members()) == []

    change(client, day, filler.player, do="mark")
    assert list(Player.objects.members()) == [filler.player]


@pytest.mark.parametrize("number", ["0", "5", "drei", "9" * 30])
def test_fixed_table_must_be_one_of_the_venue(client, day, number):
    page = change(client, day, PlayerFactory(), do="mark", fixed_table=number)

    assert "eine Zahl von 1 bis 4" in text_of(page)


def test_check_out_forgets_a_mistake_and_keeps_who_has_played(client):
    day, players = evening(6)
    client.force_login(organiser_of(day.season))
    draw(day, sitting_out=[players[0].pk])

    change(client, day, players[0], do="leave")
    page = change(client, day, players[1], do="leave")

    assert dict(day.attendances.filter(player__in=players[:2]).values_list("player", "present")) == {
        players[1].pk: False
    }
    assert "hat noch einen Platz: Runde 1, Tisch 1" in text_of(page)


@pytest.mark.parametrize(
    ("limit", "limit_per", "warning"),
    [
        (2, "season", "hat schon alle 2 Spiele"),
        (5, "season", "nur noch 3 Spiele"),
        (8, "season", ""),
        (2, "match_day", ""),
    ],
)
def test_check_in_warns_of_games_that_would_not_count(client, limit, limit_per, warning):
    earlier, _ = evening(5, deals_per_round=2, season__game_limit=limit, season__limit_per=limit_per)
    (sheet,) = sheets_of(draw(earlier))
    play(sheet, "30*, 29, 28, 27, 26", "30*, 29, 28, 27, 26")
    day = MatchDayFactory(season=earlier.season, date=earlier.date + datetime.timedelta(7), deals_per_round=2)
    client.force_login(organiser_of(day.season))

    page = change(client, day, seated(sheet)[0])

    warnings = [str(message) for message in page.context["messages"] if message.level_tag == "warning"]
    assert [warning in text for text in warnings] == ([True] if warning else [])


def pasted(page, **chosen):
    """What the page of matched names sends."""
    values = {field.html_name: field.value() for line in page.context["lines"] for field in line}
    return {"text": page.context["form"]["text"].value(), "confirm": "", **values, **chosen}


def test_pasted_list_checks_in_only_once_every_doubt_is_settled(client, day):
    _, mueller = PlayerFactory(name="Anna Berger"), PlayerFactory(name="Jörg Müller")
    url = reverse("check_in_paste", args=[day.pk])

    page = client.post(url, {"text": "Berger Anna\nJörg Müler\nResi Neu\tSV Au\nAnna Berger"})
    assert [len(page.context[group]) for group in ("unclear", "new", "known")] == [2, 1, 1]
    client.post(url, pasted(page))
    assert (present(day), Player.objects.count()) == ([], 2)

    client.post(url, pasted(page, **{"1-who": mueller.pk}))
    assert present(day) == ["Anna Berger", "Jörg Müller", "Resi Neu"]
    assert str(Player.objects.get(name="Resi Neu").club) == "SV Au"


def test_pasted_list_is_all_or_nothing(client, day):
    url = reverse("check_in_paste", args=[day.pk])
    page = client.post(url, {"text": "Resi Neu\nSepp Alt"})

    page = client.post(url, pasted(page, **{"1-name": "Resi Neu"}))

    assert ([bool(line.errors) for line in page.context["lines"]], Player.objects.count()) == (
        [False, True],
        0,
    )


def test_mended_line_is_matched_again_before_anyone_is_checked_in(client, day):
    anna = PlayerFactory(name="Anna Berger")
    url = reverse("check_in_paste", args=[day.pk])
    page = client.post(url, {"text": "Ännchen vom Berg\nRsi Nue"})

    page = client.post(
        url, pasted(page, **{"0-name": "Anna Berger", "1-name": "Resi Neu", "1-club": "SV Au"})
    )
    assert (present(day), page.context["lines"][0]["who"].value()) == ([], str(anna.pk))

    client.post(url, pasted(page))
    assert (present(day), Player.objects.count()) == (["Anna Berger", "Resi Neu"], 2)


def test_pasted_namesake_of_another_club_is_asked_about_and_needs_an_addition(client, day):
    PlayerFactory(name="Hans Gruber", club=ClubFactory(name="SV Au"))
    url = reverse("check_in_paste", args=[day.pk])
    page = client.post(url, {"text": "Hans Gruber; SV Zwettl"})
    assert page.context["unclear"][0]["who"].value() == ""

    page = client.post(url, pasted(page, **{"0-who": "new"}))
    assert list(page.context["unclear"][0].errors) == ["name"]

    client.post(url, pasted(page, **{"0-name": "Hans Gruber (Zwettl)"}))
    assert present(day) == ["Hans Gruber (Zwettl)"]


@pytest.mark.parametrize("text", ["", "Name\n1.\n", "a\0b", "Anna Neu\n" * 501, "x" * 60_000], ids=range(5))
def test_pasted_nonsense_gets_a_message(client, day, text):
    page = client.post(reverse("check_in_paste", args=[day.pk]), {"text": text})

    assert (page.status_code, list(page.context["form"].errors)) == (200, ["text"])


def test_pages_of_the_evening_ask_no_more_for_more_players(client):
    def queries(heads):
        day, _ = evening(heads)
        client.force_login(organiser_of(day.season))
        round_ = draw(day)
        urls = [reverse(name, args=[day.pk]) for name in ("organise_day", "check_in", "draw")]
        urls += [reverse(name, args=[round_.pk]) for name in ("organise_round", "latecomer")]
        with CaptureQueriesContext(connection) as asked:
            assert {client.get(url).status_code for url in urls} == {200}
        return len(asked)

    assert queries(5) == queries(20)
