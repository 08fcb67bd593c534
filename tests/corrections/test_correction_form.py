"""What is typed into a correction, and what becomes of it when someone else corrects at the same time."""

import pytest
from django.urls import reverse

from league.actions.match_days.closing import lock_sheet
from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from league.rules.sheet import Entry
from tests.corrections.steps import filled_in, preview, save, submit, text_of
from tests.factories import SeasonFactory, entry, friendly_sheet, season_sheet

pytestmark = pytest.mark.django_db


@pytest.fixture
def deal():
    return season_sheet(SeasonFactory(), "20*, 30.5, H7 S7 E7 = 30.5, 17, 16", deals=1).deals.get()


def page_of(deal, route="correct_deal"):
    return reverse(route, args=[deal.sheet.public_id, deal.pk])


def stored(deal):
    deal.refresh_from_db()
    return deal.entry


def test_half_points_are_shown_as_players_write_them_and_saved_unchanged(admin_client, deal):
    shown = filled_in(admin_client.get(page_of(deal)))
    in_admin = admin_client.get(reverse("admin:league_deal_change", args=[deal.pk]))
    submit(admin_client, page_of(deal), hand_4="18")

    assert (shown["hand_1"], shown["hand_2"]) == ("30½", "H7 S7 E7 = 30½")
    assert "30.5" not in text_of(in_admin)
    assert stored(deal) == entry("20*, 30.5, H7 S7 E7 = 30.5, 17, 18")


@pytest.mark.parametrize(
    ("typed", "hand", "knocker"),
    [
        ("Schellen Sau, Schellen König, Schellen Neuner = 30", "SA SK S9 = 30", 0),
        ("*A♥ K♥ 9♠", "HA HK L9", 4),
        ("27 *", "27", 4),
        ("30,5", "30.5", 0),
        ("h", "Hosn", 0),
    ],
)
def test_hand_is_read_as_in_a_file_or_on_paper(admin_client, deal, typed, hand, knocker):
    submit(admin_client, page_of(deal), hand_4=typed)

    assert (stored(deal).hands[4], deal.entry.knocker) == (hand, knocker)


def test_second_star_is_named(admin_client, deal):
    form = preview(admin_client, page_of(deal), hand_3="17*", hand_4="16*").context["form"]

    assert form.errors == {"hand_4": ["Es klopft nur einer. Bitte nur einen * stehen lassen."]}


def go_on_after(client, deal, other, **typed):
    """Someone else saves `other` between the preview and its button."""
    shown = preview(client, page_of(deal), **typed)
    correct_deal(deal=deal, entry=other, reason="Zuerst", by=COMMAND)
    stopped = save(client, page_of(deal), shown)
    assert (len(stopped.context["meanwhile"]), stored(deal)) == (1, other)
    save(client, page_of(deal), client.post(page_of(deal), filled_in(stopped)))


def test_two_corrections_of_one_deal_keep_the_first_where_the_second_typed_nothing(admin_client, deal):
    go_on_after(admin_client, deal, entry("20, 29*, -, 18, 19"), hand_0="21", hand_4="24")

    assert stored(deal) == entry("21, 29*, -, 18, 24")


def test_two_corrections_of_who_pays_keep_what_the_second_ticked(admin_client):
    deal, no_hands = friendly_sheet("20, 25, 30").deals.get(), (None, None, None)
    correct_deal(deal=deal, entry=Entry(no_hands, None, (0,)), reason="Nur Zahler", by=COMMAND)

    go_on_after(admin_client, deal, Entry(no_hands, 2, (1,)), payers=["2"])

    assert stored(deal) == Entry(no_hands, 2, (2,))


@pytest.mark.parametrize(("locked", "words"), [(False, "wieder offen"), (True, "bleibt sie gesperrt")])
def test_preview_of_a_voided_deal_says_whether_the_table_can_play_on(admin_client, deal, locked, words):
    if locked:
        lock_sheet(sheet=deal.sheet, by=COMMAND)

    (sentence,) = preview(admin_client, page_of(deal, "void_deal")).context["preview"].outcome

    assert words in sentence
