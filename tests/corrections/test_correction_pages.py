import pytest
from django.urls import reverse
from django.utils.translation import gettext

from league.actions.sheets.deal_changes import correct_deal, void_deal
from league.actions.sheets.events import Event, record_event
from league.actions.writing import COMMAND, TABLE_LINK, writing
from league.models import Change, MatchDay, Player, Revision, Season
from league.queries.sheets.record import current_record
from league.rules.sheet import Entry
from tests.corrections.steps import filled_in, preview, save, submit, text_of
from tests.factories import (
    SeasonFactory,
    UserFactory,
    entry,
    friendly_sheet,
    organiser_of,
    play,
    season_sheet,
)

pytestmark = pytest.mark.django_db

ROWS = ("20*, 19, 18, 17, 16", "24, 25*, 26, 27, 28")
HANDS = {f"hand_{seat}": value for seat, value in enumerate(("30", "29", "28*", "27", "26"))}


@pytest.fixture
def sheet():
    return season_sheet(SeasonFactory(), *ROWS, deals=3)


@pytest.fixture
def organiser(client, sheet):
    user = organiser_of(sheet.season)
    client.force_login(user)
    return user


def url(name, sheet, number=None):
    deal = [sheet.deals.get(number=number).pk] if number else []
    return reverse(name, args=[sheet.key if name.startswith("table") else sheet.public_id, *deal])


def entries(sheet):
    return [deal.entry for deal in current_record(sheet).deals]


def test_preview_shows_totals_and_ranks_and_writes_nothing(client, organiser, sheet):
    before = (Revision.objects.get().number, Change.objects.count(), entries(sheet))

    shown = preview(client, url("correct_deal", sheet, 1), hand_4="30").context["preview"]

    ((season, ranks),) = shown.ranks
    assert shown.players.rows[4] == ("Emil", [("2", "2"), ("44", "58"), ("3", "1")])
    assert [(name, cells[2]) for name, cells in ranks.rows] == [
        ("Emil", ("3", "1")),
        ("Anna", ("1", "2")),
        ("Bert", ("1", "2")),
        ("Cilli", ("3", "4")),
        ("Dora", ("3", "4")),
    ]
    assert season == sheet.season
    assert (Revision.objects.get().number, Change.objects.count(), entries(sheet)) == before


def test_preview_leaves_nothing_behind_for_the_revision_that_it_used(client, organiser, sheet):
    preview(client, url("correct_deal", sheet, 1), hand_4="30")
    client.logout()
    client.cookies.clear()

    play(sheet, "8, 9, 10*, 15, 16")

    figures = text_of(client.get(sheet.season.get_absolute_url())).split()
    assert ("60" in figures, "58" in figures, "74" in figures) == (True, False, False)


def test_preview_of_a_token_game_names_the_winner_and_the_later_deals(client):
    sheet = friendly_sheet("20, 25, 30", ", 25, 30", tokens=1, swimming=False)
    client.force_login(UserFactory(admin=True))

    shown = preview(client, url("correct_deal", sheet, 1), hand_0="28").context["preview"]

    assert [(name, cells[0]) for name, cells in shown.players.rows] == [
        ("Anna", ("draußen", "1")),
        ("Bert", ("draußen", "draußen")),
        ("Cilli", ("1", "1")),
    ]
    assert shown.outcome == ["Die Liste ist nicht mehr fertig: Sie ist wieder offen und hat keinen Sieger."]
    assert shown.later_deals == [
        (
            2,
            [
                "Schon ausgeschieden, das Blatt zählt nicht: Bert.",
                "Noch dabei, aber ohne Blatt, also ausgesetzt: Anna.",
                "Niemand zahlt.",
            ],
        )
    ]


def test_save_logs_who_and_why_and_a_second_tap_adds_nothing(client, organiser, sheet):
    insert = f"{url('insert_deal', sheet)}?number=2"
    shown = preview(client, insert, **HANDS)

    answers = [save(client, insert, shown).url for _ in range(2)]

    change = sheet.changes.get(action="insert_deal")
    assert answers == [url("sheet_corrections", sheet)] * 2
    assert (change.user, change.via, change.reason) == (organiser, "account", "Vertippt")
    assert entries(sheet) == [entry(ROWS[0]), entry("30, 29, 28*, 27, 26"), entry(ROWS[1])]


def test_refused_hand_is_named_at_its_seat_and_everything_typed_stays(client, organiser, sheet):
    form = preview(client, url("correct_deal", sheet, 1), hand_1="23", hand_2="HA HK H9").context["form"]

    assert list(form.errors) == ["hand_1"]
    assert [form[name].value() for name in ("hand_1", "hand_2", "reason")] == ["23", "HA HK H9", "Vertippt"]


def test_save_after_another_correction_stops_shows_it_and_keeps_what_was_typed(client, organiser, sheet):
    page = url("correct_deal", sheet, 1)
    shown = preview(client, page, hand_4="30")
    correct_deal(
        deal=sheet.deals.get(number=2), entry=entry("8, 25*, 26, 27, 28"), reason="Zuerst", by=COMMAND
    )

    stopped = save(client, page, shown)
    assert [one.reason for one in stopped.context["meanwhile"]] == ["Zuerst"]
    assert entries(sheet)[0] == entry(ROWS[0])

    save(client, page, client.post(page, filled_in(stopped)))
    assert entries(sheet)[0] == entry("20*, 19, 18, 17, 30")


def test_save_after_the_deal_was_voided_keeps_what_was_typed(client, organiser, sheet):
    page = url("correct_deal", sheet, 1)
    shown = preview(client, page, hand_4="HA HK H9")
    void_deal(deal=sheet.deals.get(number=1), reason="Doppelt", by=COMMAND)

    assert 'value="HA HK H9"' in save(client, page, shown).text


@pytest.mark.parametrize(
    ("route", "number", "typed", "action"),
    [
        ("move_hand", 1, {"seat": 0, "to_seat": 2}, "move_hand"),
        ("void_deal", 1, {}, "void_deal"),
        ("note_deal", 1, {}, "note_deal"),
        ("void_sheet", None, {}, "void_sheet"),
        ("replace_player", None, {"player": "Anna", "new_name": "Walburga"}, "replace_player"),
        ("replace_player", None, {"player": "Anna", "other": "Bert"}, "exchange_players"),
    ],
)
def test_each_correction_is_saved_listed_and_reverted(client, organiser, sheet, route, number, typed, action):
    ids = dict(Player.objects.values_list("name", "pk"))
    before = client.get(url("sheet_corrections", sheet)).context["blocks"]

    submit(
        client, url(route, sheet, number), **{name: ids.get(value, value) for name, value in typed.items()}
    )
    revert = reverse("revert_change", args=[sheet.changes.get(action=action).pk])
    assert revert in client.get(url("sheet_corrections", sheet)).text
    submit(client, revert)

    after = client.get(url("sheet_corrections", sheet))
    assert str(list(after.context["messages"])[-1]) == gettext("The change is reverted.")
    assert after.context["blocks"] == before
    assert revert not in after.text


def test_friendly_deal_is_corrected_to_just_who_pays(client):
    sheet = friendly_sheet("20, 25, 30")
    client.force_login(UserFactory(admin=True))

    submit(client, url("correct_deal", sheet, 1), hand_0="", hand_1="", hand_2="", payers=["1", "2"])

    assert entries(sheet) == [Entry((None, None, None), None, (1, 2))]


@pytest.mark.parametrize("signed_in", [False, True])
def test_table_link_corrects_and_inserts_and_is_logged_as_such(client, sheet, signed_in):
    if signed_in:
        client.force_login(UserFactory())

    submit(client, url("table_correct_deal", sheet, 1), hand_4="30")
    submit(client, url("table_insert_deal", sheet), **HANDS)

    logged = sheet.changes.exclude(reason="").values_list("action", "via")
    assert list(logged) == [("correct_deal", "table"), ("insert_deal", "table")]


def test_table_link_stops_correcting_once_it_has_confirmed(client, sheet):
    play(sheet, ROWS[0])
    page = url("table_correct_deal", sheet, 1)
    shown = preview(client, page, hand_4="30")
    record_event(sheet=sheet, event=Event.CONFIRM, by=TABLE_LINK)

    assert "gesperrt" in text_of(save(client, page, shown))
    assert entries(sheet)[0] == entry(ROWS[0])
    assert url("table_object_to_deal", sheet, 1) in client.get(url("table_corrections", sheet)).text


def test_table_link_sees_no_ranks_that_are_not_public(client, sheet):
    MatchDay.objects.update(results_held=True)

    assert preview(client, url("table_correct_deal", sheet, 1), hand_4="30").context["preview"].ranks == []


def test_confirmed_sheet_shows_both_totals_and_the_reason(client, organiser, sheet):
    play(sheet, ROWS[0])
    record_event(sheet=sheet, event=Event.CONFIRM, by=TABLE_LINK)

    submit(client, url("correct_deal", sheet, 1), hand_4="30", reason="Emil hatte 30")

    text = text_of(client.get(url("table_corrections", sheet)))
    assert "Dora 61 61 Emil 60 74" in text
    assert "Emil hatte 30" in text
    assert organiser.username not in text


def test_closed_season_refuses_and_keeps_what_was_typed(client, organiser, sheet):
    Season.objects.update(closed=True)

    response = preview(client, url("correct_deal", sheet, 1), hand_4="30")

    assert "abgeschlossen" in response.context["form"].non_field_errors()[0]
    assert response.context["form"]["hand_4"].value() == "30"


@pytest.mark.parametrize(
    "typed",
    [
        {"hand_0": "9" * 500},
        {"hand_0": "2\x000"},
        {"knocker": "99"},
        {"seen": "9" * 40},
        {"seen": ""},
        {"save_id": "x"},
        {"reason": "x" * 501},
        {"reason": "\x07"},
    ],
)
def test_bad_input_is_a_form_error(client, organiser, sheet, typed):
    response = preview(client, url("correct_deal", sheet, 1), **{"hand_4": "30", "step": "save", **typed})

    assert response.context["form"].errors
    assert entries(sheet) == list(map(entry, ROWS))


@pytest.mark.parametrize(
    ("number", "status"), [("0", 404), ("x", 404), ("²", 404), ("9" * 30, 404), ("77", 200)]
)
def test_insert_at_no_such_number_stores_nothing(client, organiser, sheet, number, status):
    data = {**HANDS, "reason": "Vergessen", "seen": sheet.revision, "step": "save"}

    assert client.post(f"{url('insert_deal', sheet)}?number={number}", data).status_code == status
    assert len(entries(sheet)) == 2


def test_entry_from_before_the_form_stops_no_edit(client, organiser, sheet):
    with writing(COMMAND) as write:
        write.log("swap_players", sheet=sheet)

    assert preview(client, url("correct_deal", sheet, 1), hand_4="30").context["preview"]


def test_insert_where_a_player_left_asks_who_sat_at_the_table(client, organiser, sheet):
    record_event(sheet=sheet, event=Event.LEAVE, seat=4, by=TABLE_LINK)
    page = f"{url('insert_deal', sheet)}?number=3"
    asked = client.get(page)
    assert (asked.context["seating_changes"], asked.context["form"].fields["hand_4"].disabled) == (True, True)

    submit(client, f"{page}&previous", **HANDS)

    assert sheet.stints.values_list("last_deal", "games").get(seat=4) == (3, 3)


def test_public_sheet_marks_the_deal_and_shows_earlier_values_without_hidden_names(client, sheet):
    Player.objects.filter(name="Emil").update(name="Emil Zauner", short_name="E. Z.")
    submit(client, url("table_correct_deal", sheet, 1), hand_4="30", reason="Zauner hatte 30")

    text = text_of(client.get(sheet.get_absolute_url()))

    assert "Spiel korrigiert · Spiel 1 E. Z.: 16 → geändert auf 30 … hatte 30" in text
    assert ("Tischlink" in text, "Zauner" in text) == (True, False)
