import html
import re

import pytest
from django.urls import reverse

from league.actions.corrections.merging import merge_players, split_players
from league.actions.match_days.check_in import add_fillers, check_in, check_out
from league.actions.match_days.days import remove_match_day
from league.actions.match_days.money import mark_paid, set_fee
from league.actions.writing import COMMAND
from league.basics.refusals import Locked, Refused
from league.models import Season
from league.queries.corrections.personal_data import personal_data
from league.queries.match_days.till import till_of
from league.queries.results.pot import paid_by_player, pot_of
from tests.corrections.steps import forget, text_of
from tests.factories import PlayerFactory, organiser_of
from tests.leagues import words
from tests.match_days.checked_in import draw, evening
from tests.match_days.till import collect, send_money

pytestmark = pytest.mark.django_db


@pytest.fixture
def door(client):
    """Five are here, and the first two have paid ten euros."""
    day, players = evening(5)
    client.force_login(organiser_of(day.season))
    return collect(day, players[:2]), players


def buttons(client, day, player):
    """What the check-in offers about this player's fee."""
    page = client.get(reverse("check_in", args=[day.pk])).text
    form = re.findall(rf'aria-label="{html.escape(str(player))}">(.*?)</form>', page, re.S)[-1]
    found = re.findall(r'name="paid" value="(.*?)".*?>(.*?)</button>', form, re.S)
    return {words(label): value for value, label in found}


def send(client, day, player, **data):
    url = reverse("change_attendance", args=[day.pk])
    return text_of(client.post(url, {"player": player.pk, **data}, follow=True))


def tap(client, day, player, label):
    return send(client, day, player, paid=buttons(client, day, player)[label])


def test_check_in_without_a_fee_says_nothing_of_money(client):
    day, players = evening(2)
    client.force_login(organiser_of(day.season))

    text = text_of(client.get(reverse("check_in", args=[day.pk])))

    assert (buttons(client, day, players[0]), "Kasse" in text, "Startgeld" in text) == ({}, False, False)


def test_one_tap_notes_a_payment_and_another_takes_it_back(client, door):
    day, players = door

    paid = tap(client, day, players[2], "10,00 € kassieren")
    taken_back = tap(client, day, players[2], "✓ 10,00 € bezahlt")

    assert "In der Kasse: 30,00 € 3 haben bezahlt 2 schulden noch zusammen 20,00 €" in paid
    assert "In der Kasse: 20,00 €" in taken_back


def test_a_tap_on_two_phones_counts_once(client, door):
    day, players = door

    for _phone in range(2):
        send(client, day, players[2], paid="0:1000")

    assert pot_of(day) == 30_00


@pytest.mark.parametrize(
    "value", ["", "1000", "1000:", "1000:x", "1000:-5", "1000:700", "500:0", "0:" + "9" * 30]
)
def test_a_spoilt_or_outdated_tap_changes_nothing(client, door, value):
    day, players = door

    text = send(client, day, players[0], paid=value)

    assert pot_of(day) == 20_00
    assert "Die Liste hat sich" in text or "nicht vermerkt" in text


def test_a_tap_from_before_the_fee_changed_is_refused(client, door):
    day, players = door
    set_fee(day=day, fee_cents=12_00, by=COMMAND)

    assert "das Startgeld beträgt jetzt 12,00 €" in send(client, day, players[2], paid="0:1000")
    assert pot_of(day) == 20_00


def test_a_changed_fee_asks_what_was_paid(client, door):
    day, players = door

    asked = send_money(client, day, fee="12")
    assert "2 Spieler sind mit 10,00 € abgehakt" in text_of(asked)
    assert "checked" not in str(asked.context["form"]["payments"])
    day.refresh_from_db()
    assert day.fee_cents == 10_00

    send_money(client, day, asked, payments="stay")
    assert pot_of(day) == 20_00
    assert "In der Kasse: 22,00 €" in tap(client, day, players[0], "2,00 € nachkassieren")


def test_a_mistyped_fee_mends_only_the_payments_of_that_fee(client, door):
    day, players = door
    collect(day, players[2:3], fee=100_00)

    send_money(client, day, fee="11", payments="mend")

    assert sorted(paid_by_player(day).values()) == [10_00, 10_00, 11_00]


def test_a_fee_that_is_dropped_leaves_the_till_in_sight(client, door):
    day, players = door
    set_fee(day=day, fee_cents=0, by=COMMAND)

    assert "In der Kasse: 10,00 €" in tap(client, day, players[0], "10,00 € zurückgeben")


def test_the_currency_changes_under_payments_only_as_a_mistake(client, door):
    day, _players = door
    with pytest.raises(Refused, match="in EUR bezahlt"):
        set_fee(day=day, fee_cents=10_00, currency="CHF", by=COMMAND)

    assert "Noch nichts gespeichert" in text_of(send_money(client, day, currency="CHF", payments="stay"))
    assert "2 × CHF 10.00" in text_of(send_money(client, day, currency="CHF", payments="mend"))


def test_a_check_out_leaves_the_fee_in_the_till_until_it_is_given_back(client, door):
    day, players = door

    assert "Das bleibt in der Kasse" in send(client, day, players[0], do="leave")
    check_in(day=day, player=players[0], by=COMMAND)
    assert (pot_of(day), list(buttons(client, day, players[0]))) == (20_00, ["✓ 10,00 € bezahlt"])

    check_out(day=day, player=players[0], by=COMMAND)
    assert "In der Kasse: 10,00 €" in tap(client, day, players[0], "10,00 € zurückgeben")
    assert not day.attendances.filter(player=players[0]).exists()


def test_who_has_gone_home_can_pay_without_coming_back(client, door):
    day, players = door
    draw(day)
    check_out(day=day, player=players[4], by=COMMAND)

    tap(client, day, players[4], "10,00 € kassieren")

    assert (pot_of(day), day.attendances.get(player=players[4]).present) == (30_00, False)


def test_a_filler_owes_nothing_but_gets_a_paid_fee_back(client, door):
    day, _players = door
    (filler,) = (one.player for one in add_fillers(day=day, names=["Wirt"], by=COMMAND))
    assert till_of(day).owed == 30_00

    tap(client, day, filler, "10,00 € kassieren")
    check_out(day=day, player=filler, by=COMMAND)

    assert "In der Kasse: 20,00 €" in tap(client, day, filler, "10,00 € zurückgeben")


@pytest.mark.parametrize(("duplicate", "kept", "paid"), [(0, 2, 10_00), (2, 0, 10_00), (0, 1, 20_00)])
def test_a_merge_and_its_revert_leave_the_till_as_it_is(door, duplicate, kept, paid):
    day, players = door
    before = paid_by_player(day)

    merge = merge_players(duplicate=players[duplicate], into=players[kept], reason="doppelt", by=COMMAND)
    assert (pot_of(day), paid_by_player(day)[players[kept].pk]) == (20_00, paid)

    split_players(merge=merge, reason="doch nicht", by=COMMAND)
    assert paid_by_player(day) == before


def test_a_fee_that_a_merge_shows_twice_is_pointed_out(client, door):
    day, players = door
    merge = merge_players(duplicate=players[0], into=players[1], reason="doppelt", by=COMMAND)

    assert "1 hat zu viel bezahlt" in send(client, day, players[0], paid="0:1000")
    assert "In der Kasse: 10,00 €" in tap(client, day, players[1], "10,00 € zurückgeben")
    split_players(merge=merge, reason="doch nicht", by=COMMAND)
    assert pot_of(day) == 10_00


def test_anonymising_keeps_the_money_which_can_still_be_given_back(client, door):
    day, players = door
    (fee,) = personal_data(players[0])["fees_paid"]
    assert (fee["date"], fee["cents"], fee["currency"]) == (day.date, 10_00, "EUR")

    forget(players[0])
    players[0].refresh_from_db()

    assert pot_of(day) == 20_00
    assert "In der Kasse: 10,00 €" in tap(client, day, players[0], "✓ 10,00 € bezahlt")


def test_money_stays_with_its_match_day_and_its_list(door):
    day, players = door
    with pytest.raises(Refused, match="Startgeld bezahlt"):
        remove_match_day(day=day, by=COMMAND)
    with pytest.raises(Refused, match="geändert"):
        mark_paid(day=day, player=PlayerFactory(), cents=10_00, by=COMMAND)
    Season.objects.update(closed=True)
    with pytest.raises(Locked):
        mark_paid(day=day, player=players[0], cents=0, by=COMMAND)


def test_the_log_tells_the_amounts(client, door):
    day, _players = door
    send_money(client, day, fee="12", payments="mend", rank_1_money="50 %", rank_1_thing="Pokal")

    text = text_of(client.get(reverse("season_log", args=[day.season.slug]), {"show": "all"}))

    for line in ("Startgeld: 10,00 € → 12,00 €", "Bezahlt: 10,00 € → 12,00 €", "1. Rang: 50 %, Pokal"):
        assert line in text
