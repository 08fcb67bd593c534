"""What was read before the lock has gone or changed since, and forms that are sent twice."""

import re
from functools import partial

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from league.actions.match_days.adjustments import give_adjustment
from league.actions.match_days.check_in import check_in
from league.actions.match_days.closing import close_round, lock_sheet, reopen_round, unlock_sheet
from league.actions.match_days.days import remove_match_day
from league.actions.match_days.draws import discard_round, redraw_round
from league.actions.match_days.table_cards import issue_cards, replace_card
from league.actions.sheets.deals import record_deal, undo_deal
from league.actions.sheets.events import Event, record_event
from league.actions.sheets.links import replace_live_link, replace_table_link, share_sheet
from league.actions.sheets.starting import start_rematch, start_season_sheet
from league.actions.writing import COMMAND
from league.basics.refusals import DayRemoved, DrawWithdrawn, Refused
from league.models import Change, Player
from league.queries.sheets.record import outline_of
from tests.factories import PlayerFactory, SeasonFactory, UserFactory, entry, organiser_of
from tests.faults.at_once import at_once
from tests.faults.table_client import deal_path, new_deal
from tests.match_days.checked_in import evening, sheets_of
from tests.match_days.hall import DEAL, hall, text_of
from tests.sending import send

pytestmark = pytest.mark.django_db

NEW_DAY = {"date": "2031-03-07", "round_count": 3, "deals_per_round": 30}
TOLD = "gerade eben schon erledigt oder geändert"


def made_from(client, url):
    """What a form of that page carries."""
    return {"made_from": re.search(r'name="made_from" value="(\d+)"', client.get(url).text)[1]}


@pytest.mark.parametrize(
    "action",
    [
        partial(record_deal, number=1, deal_id="first", entry=entry(DEAL)),
        partial(undo_deal, deal_id="first"),
        partial(record_event, event=Event.END),
        partial(share_sheet, shared=True),
        start_rematch,
        lock_sheet,
        unlock_sheet,
        replace_table_link,
        replace_live_link,
    ],
)
def test_action_on_a_sheet_that_a_new_draw_has_deleted_says_so(action):
    _day, (sheet,) = hall(tables=1)
    redraw_round(round_=sheet.table.round, by=COMMAND)

    with pytest.raises(DrawWithdrawn):
        action(sheet=sheet, by=COMMAND)
    with pytest.raises(DrawWithdrawn):
        outline_of(sheet)


@pytest.mark.parametrize(
    ("action", "name"),
    [(close_round, "round"), (reopen_round, "round"), (redraw_round, "round_"), (discard_round, "round_")],
)
def test_action_on_a_round_that_was_taken_back_says_so(action, name):
    _day, (sheet,) = hall(tables=1)
    discard_round(round_=sheet.table.round, by=COMMAND)

    with pytest.raises(DrawWithdrawn):
        action(**{name: sheet.table.round}, by=COMMAND)


def test_actions_on_a_removed_match_day_say_so():
    day, (player,) = evening(1)
    remove_match_day(day=day, by=COMMAND)

    for action in (
        remove_match_day,
        partial(issue_cards, count=3),
        partial(replace_card, number=1),
        partial(check_in, player=player),
        partial(give_adjustment, player=player, halves=2, reason="zu spät"),
    ):
        with pytest.raises(DayRemoved):
            action(day=day, by=COMMAND)


def test_sheet_is_not_started_with_a_player_who_was_merged_meanwhile():
    kept, *players = PlayerFactory.create_batch(6)
    Player.objects.filter(pk=players[0].pk).update(merged_into=kept)

    with pytest.raises(Refused, match="zusammengeführt"):
        start_season_sheet(season=SeasonFactory(), players=players, by=COMMAND)


def test_deal_that_a_new_draw_overtakes_is_refused_like_a_later_one(client):
    _day, (sheet,) = hall(tables=1)
    send = partial(client.put, deal_path(sheet, 1), new_deal(), content_type="application/json")
    drawn = []

    def draw_before_the_lock(execute, sql, *rest):
        if sql.startswith("SAVEPOINT") and not drawn:
            drawn.append(True)
            redraw_round(round_=sheet.table.round, by=COMMAND)
        return execute(sql, *rest)

    with connection.execute_wrapper(draw_before_the_lock):
        overtaken = send()
    later = send()

    assert (drawn, overtaken.status_code, overtaken.json()) == ([True], 404, later.json())


def forms_that_redo(day, sheet):
    round_, links = sheet.table.round, reverse("sheet_links", args=[sheet.public_id])
    return {
        "new day": (reverse("new_day", args=[day.season.slug]), NEW_DAY),
        "second day": (
            reverse("new_day", args=[day.season.slug]),
            {**NEW_DAY, "date": day.date, "beside": day.pk},
        ),
        "redraw": (reverse("redraw", args=[round_.pk]), {"number": 1}),
        "card": (reverse("print_menu", args=[day.pk]), {"number": 1}),
        "table link": (links, {"do": "replace_table_link"}),
        "live link": (links, {"do": "replace_live_link"}),
    }


@pytest.mark.parametrize("name", ["new day", "second day", "redraw", "card", "table link", "live link"])
def test_form_that_is_sent_twice_acts_once(admin_client, name):
    day, (sheet,) = hall(tables=1)
    issue_cards(day=day, count=1, by=COMMAND)
    url, typed = forms_that_redo(day, sheet)[name]
    form, logged = typed | made_from(admin_client, url), [Change.objects.count()]

    for _ in range(2):
        page = admin_client.post(url, form, follow=True)
        logged.append(Change.objects.count())

    assert logged[0] < logged[1] == logged[2]
    assert TOLD in text_of(page) or "schon einen Spieltag" in text_of(page)


@pytest.mark.parametrize("step", ["discard", "close"])
def test_old_tab_leaves_a_draw_that_it_has_not_seen(admin_client, step):
    day, (sheet,) = hall(tables=1)
    round_ = sheet.table.round
    closing = reverse("close_round", args=[day.pk, round_.pk])
    page, url = {
        "discard": (reverse("redraw", args=[round_.pk]), reverse("discard_round", args=[round_.pk])),
        "close": (closing, closing),
    }[step]
    form = made_from(admin_client, page)
    redraw_round(round_=round_, by=COMMAND)

    answer = admin_client.post(url, form | {"anyway": "on"}, follow=True)

    assert (TOLD in text_of(answer), [one.locked for one in sheets_of(round_)]) == (True, [False])


def test_old_tab_overwrites_a_match_day_only_after_it_was_told(admin_client):
    day, _ = evening(0)
    url = reverse("edit_day", args=[day.pk])
    form = NEW_DAY | made_from(admin_client, url)
    admin_client.post(url, form | {"venue": "Zur Post"})

    answer = admin_client.post(url, form | {"venue": "Zum Hirschen"})
    assert (TOLD in text_of(answer), day.season.match_days.get().venue) == (True, "Zur Post")

    admin_client.post(url, form | made_from(admin_client, url) | {"venue": "Zum Hirschen"})
    assert day.season.match_days.get().venue == "Zum Hirschen"


def test_old_tab_does_not_overwrite_a_player(admin_client):
    player = PlayerFactory(name="Anna Huber")
    url = reverse("organise_player", args=[player.pk])
    old_tab = made_from(admin_client, url)
    send(admin_client, url, name="Anni Huber")

    answer = send(admin_client, url, name="Anna Huber", addition="sen.", **old_tab)

    assert (TOLD in text_of(answer), Player.objects.get().full_name) == (True, "Anni Huber")


def test_old_tab_does_not_overwrite_a_seasons_settings_or_organisers(admin_client):
    season, (one, other) = SeasonFactory(), [organiser_of(), organiser_of()]
    settings, organisers = (
        reverse(page, args=[season.slug]) for page in ("edit_season", "season_organisers")
    )
    old_tab = made_from(admin_client, settings)
    send(admin_client, settings, name="Cup")
    send(admin_client, organisers, accounts=[one.pk])

    answers = [
        send(admin_client, settings, name="Pokal", **old_tab),
        send(admin_client, organisers, accounts=[other.pk], **old_tab),
    ]

    season.refresh_from_db()
    assert [TOLD in text_of(answer) for answer in answers] == [True, True]
    assert (season.name, list(season.organisers.all())) == ("Cup", [one])


@pytest.mark.django_db(transaction=True)
def test_new_match_day_from_two_threads_makes_one():
    season, admin, tabs = SeasonFactory(), UserFactory(admin=True), [Client(), Client()]
    url = reverse("new_day", args=[season.slug])
    for tab in tabs:
        tab.force_login(admin)

    for day in range(1, 6):
        form = NEW_DAY | {"date": f"2031-03-0{day}"} | made_from(tabs[0], url)
        answers = at_once([partial(tab.post, url, form) for tab in tabs])
        assert sorted(answer.status_code for answer in answers) == [200, 302]

    assert season.match_days.count() == 5


def test_old_tab_does_not_remove_a_short_name(admin_client):
    url = reverse("player_privacy", args=[PlayerFactory().pk])
    old_tab = made_from(admin_client, url)
    admin_client.post(url, {"short_name": "F. H."} | old_tab)

    page = admin_client.post(url, {"short_name": ""} | old_tab)

    assert (TOLD in page.text, Player.objects.get().short_name) == (True, "F. H.")
