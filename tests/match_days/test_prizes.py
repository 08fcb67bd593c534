import datetime

import pytest
from django.urls import reverse

from league.actions.corrections.privacy import set_short_name
from league.actions.match_days.check_in import check_in, check_out
from league.actions.match_days.money import set_prizes
from league.actions.match_days.play_offs import record_lot
from league.actions.players.groups import remove_group
from league.actions.results.holding import hold_results
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.models import Category
from league.queries.base.evening import evening_of
from league.queries.base.site import current_revision
from league.queries.match_days.ties import prize_ties
from league.queries.results.payout import payout_of
from league.queries.results.pot import prizes_of
from league.rules.prizes import PrizePlan
from league.web.made_from import FIELD
from tests.corrections.steps import forget, text_of
from tests.factories import MatchDayFactory, organiser_of
from tests.leagues import member, parts, played_day, small_season
from tests.match_days.till import collect, send_money, table_rows
from tests.tournaments import StagePlan, draw, play_round, tournament

pytestmark = pytest.mark.django_db

FOR_POINTS = {"preset": "bezirkswertung", "rules": {"knock_bonus": 0}}


@pytest.fixture
def day(client):
    """Anna wins, Bert and Cilli share second place, and Emil is last. The pot is 100.01 euros."""
    players = [member("Anna"), member("Bert"), member("Cilli", None, "Damen"), member("Dora"), member("Emil")]
    season = small_season(rules={"knock_bonus": 0})
    day = played_day(season, {"Anna, Bert, Cilli, Dora, Emil": ["30, 28, 28, 20, 10"]})
    for player in players:
        check_in(day=day, player=player, by=COMMAND)
    client.force_login(organiser_of(season))
    return collect(day, players, club_cents=50_01)


def women():
    return Category.objects.get(name="Damen")


@pytest.fixture
def prizes(day):
    prizes = [
        PrizePlan(1, share=5000, thing="Pokal"),
        PrizePlan(2, share=3000),
        PrizePlan(3, cents=5_01),
        PrizePlan(9, cents=1_00),
        PrizePlan(category=women().pk, cents=4_00),
        PrizePlan(thing="Wurst"),
    ]
    set_prizes(day=day, prizes=prizes, by=COMMAND)
    return prizes


def page(client, name, day, **query):
    return client.get(reverse(name, args=[day.pk]), query)


def slides(client, day, **query):
    return parts(page(client, "prize_list", day, **query), "section", 'class="slide stage prize')


def test_the_form_reads_amounts_shares_and_things_and_shows_them_again(client, day):
    typed = {"rank_1_money": "€ 20", "rank_2_money": "33,5%", "rank_2_thing": "Wein", "last_money": "2.–"}

    saved = send_money(client, day, **typed, new_category="Herren", new_thing="Krone")

    wanted = [
        PrizePlan(1, cents=20_00),
        PrizePlan(2, share=33_50, thing="Wein"),
        PrizePlan(category=Category.objects.get(name="Herren").pk, thing="Krone"),
        PrizePlan(cents=2_00),
    ]
    assert prizes_of(day) == wanted
    assert "2. Rang 26,13 €" in text_of(saved)
    send_money(client, day)
    assert (prizes_of(day), day.season.changes.filter(action="set_prizes").count()) == (wanted, 1)


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"rank_2_money": "12,5O"}, "„12,5O“ ist kein Betrag"),
        ({"rank_2_money": "CHF 5"}, "in CHF"),
        ({"rank_2_money": "101 %"}, "bis 100"),
        ({"rank_2_money": "60 %", "rank_3_money": "40,5 %"}, "100,50 Prozent"),
        ({"club_keeps": "5"}, "nur eines"),
        ({"new_money": "5"}, "Kategorie nennen"),
        ({"new_category": "damen", "new_money": "5", "category-{}-money": "5"}, "doppelt"),
    ],
)
def test_bad_input_is_named_saves_nothing_and_loses_nothing(client, day, typed, error):
    typed = {name.format(women().pk): text for name, text in typed.items()}

    answer = send_money(client, day, club_adds="70", rank_1_thing="Schinken", **typed)

    day.refresh_from_db()
    assert (prizes_of(day), day.club_cents) == ([], 50_01)
    assert error in text_of(answer)
    assert 'value="Schinken"' in answer.text


def test_a_form_from_an_old_tab_does_not_overwrite_the_list(client, day):
    old, seen = page(client, "money", day), current_revision().number
    send_money(client, day, rank_1_money="10")

    answer = send_money(client, day, old, rank_1_money="20", **{FIELD: seen})

    assert (prizes_of(day), "anderen Fenster" in text_of(answer)) == ([PrizePlan(1, cents=10_00)], True)


def test_more_ranks_keep_what_is_typed(client, day):
    longer = send_money(client, day, rank_5_thing="Wein", do="more")

    send_money(client, day, longer, rank_10_money="1")

    assert prizes_of(day) == [PrizePlan(5, thing="Wein"), PrizePlan(10, cents=1_00)]


@pytest.mark.parametrize("button", [{"do": "propose"}, {}])
def test_a_proposal_is_saved_only_once_it_is_taken_and_can_be_changed(client, day, button):
    typed = {"rank_1_thing": "Pokal", "rank_5_money": "9", "last_money": "10", "proposal_pot": "310"}

    proposed = send_money(client, day, **typed, **button)
    assert (prizes_of(day), "Topf von 310,00 €" in text_of(proposed)) == ([], True)

    send_money(client, day, proposed, rank_3_money="55")
    assert [(one.rank, one.cents, one.thing) for one in prizes_of(day)] == [
        (1, 150_00, "Pokal"),
        (2, 90_00, ""),
        (3, 55_00, ""),
        (None, 10_00, ""),
    ]


def test_a_proposal_is_for_the_present_pot_and_needs_one(client, day):
    send_money(client, day, send_money(client, day, do="propose", proposal_ranks="7"))
    assert (len(prizes_of(day)), sum(one.cents for one in prizes_of(day))) == (7, 100_01)

    assert "bleibt nichts" in text_of(send_money(client, day, do="propose", last_money="200"))


@pytest.mark.parametrize("name", ["money", "prize_giving", "print_cash_sheet"])
def test_prizes_that_exceed_the_pot_are_said_plainly(client, day, name):
    set_prizes(day=day, prizes=[PrizePlan(1, cents=120_00), PrizePlan(4, share=100)], by=COMMAND)

    text = text_of(page(client, name, day))

    assert "Die Preise übersteigen den Topf um 19,99 €" in text
    assert name == "prize_giving" or "Fehlt im Topf −19,99 €" in text


def test_the_cash_sheet_adds_up_and_has_a_line_for_each_signature(client, day, prizes):
    sheet = page(client, "print_cash_sheet", day)

    assert table_rows(sheet) == [
        "Startgelder, 5 × 10,00 € 50,00 €",
        "Der Verein legt dazu 50,01 €",
        "Topf 100,01 €",
        "Preis Spieler Betrag Erhalten (Unterschrift)",
        "1. Rang Pokal Anna 45,00 €",
        "2. Rang Bert 16,00 €",
        "2. Rang Cilli 16,00 €",
        "Sieg in der Kategorie Damen Cilli 4,00 €",
        "Letzter Platz Wurst Emil –",
        "Ausbezahlt 81,00 €",
        "Bleibt im Topf 19,01 €",
        "Topf 100,01 €",
    ]
    assert sheet.text.count('<td class="signed">') == 5
    assert "ihr Geld bleibt im Topf: 9. Rang" in text_of(sheet)


def test_the_prize_giving_reveals_every_prize_with_its_winner(client, day, prizes):
    hold_results(day=day, by=COMMAND)

    assert slides(client, day, prizes=1) == [
        "Letzter Platz Emil mit 10 Punkten Wurst",
        "2. Rang Bert Cilli mit 28 Punkten je 16,00 €",
        "1. Rang Anna mit 30 Punkten 45,00 € Pokal",
        "Sieg in der Kategorie Damen Cilli mit 28 Punkten 4,00 €",
    ]


def test_a_seasons_prize_giving_is_as_without_prizes(client, day, request):
    without = slides(client, day, ranking="season")

    request.getfixturevalue("prizes")

    assert (slides(client, day, ranking="season"), len(without)) == (without, 5)


def test_a_tied_thing_asks_for_the_tie_to_be_settled(client, day):
    set_prizes(day=day, prizes=[PrizePlan(2, cents=10_00), PrizePlan(3, thing="Wein")], by=COMMAND)
    for name in ("money", "prize_giving", "print_cash_sheet"):
        told = page(client, name, day)
        assert "Bert, Cilli liegen gleichauf" in text_of(told)
        assert reverse("ties", args=[day.pk]) in told.text

    record_lot(day=day, players=[member("Cilli"), member("Bert")], settles="match_day", by=COMMAND)

    assert [(win.names, win.award.cents_each, win.award.things) for win in payout_of(day).wins] == [
        (["Cilli"], 10_00, []),
        (["Bert"], 0, ["Wein"]),
    ]


def test_a_name_in_a_prize_is_hidden_and_anonymised_like_any_other(client, day):
    set_prizes(day=day, prizes=[PrizePlan(1, thing="Torte von Dora")], by=COMMAND)
    set_short_name(player=member("Dora"), short_name="D.", by=COMMAND)
    assert "Dora" not in " ".join(slides(client, day))

    forget(member("Dora"))

    assert "Dora" not in str([prizes_of(day), list(day.season.changes.values("before", "after"))])


def test_the_last_has_played_every_round():
    day, players = tournament(5, StagePlan("Runde", round_count=2, table_size=5), **FOR_POINTS)
    set_prizes(day=day, prizes=[PrizePlan(thing="Wurst")], by=COMMAND)
    play_round(draw(day))
    check_out(day=day, player=players[4], by=COMMAND)
    play_round(draw(day))

    payout = payout_of(day)

    assert (payout.standings[-1].name, payout.wins[0].names) == ("Gast 05", ["Gast 04"])


def test_the_final_decides_the_prizes_and_the_last_need_not_have_reached_it():
    stages = (
        StagePlan("Vorrunde", round_count=1, table_size=6, going_on=4),
        StagePlan("Finale", round_count=1),
    )
    day, _players = tournament(6, *stages, **FOR_POINTS)
    set_prizes(day=day, prizes=[PrizePlan(1, thing="Pokal"), PrizePlan(thing="Wurst")], by=COMMAND)
    play_round(draw(day))
    play_round(draw(day), lambda player: player.pk)

    assert [win.names for win in payout_of(day).wins] == [["Gast 04"], ["Gast 06"]]


@pytest.mark.parametrize(
    ("prizes", "ranks"),
    [([], [2]), ([PrizePlan(1, cents=1)], []), ([PrizePlan(5, cents=1), PrizePlan(thing="Wurst")], [4, 6])],
)
def test_the_desk_points_out_the_ties_that_a_prize_depends_on(prizes, ranks):
    day, players = tournament(7, StagePlan("Runde", round_count=1, table_size=7), **FOR_POINTS)
    set_prizes(day=day, prizes=prizes, by=COMMAND)
    play_round(draw(day), dict(zip(players, [4, 3, 3, 2, 2, 1, 1], strict=True)).get)

    assert [tie.rank for tie in prize_ties(evening_of(day))] == ranks


def test_the_next_match_day_can_take_the_same_fee_and_prizes(client, day, prizes):
    later = MatchDayFactory(season=day.season, date=day.date + datetime.timedelta(days=7))
    assert "Wie am 01.01.2020" in text_of(page(client, "money", later))

    client.post(reverse("money", args=[later.pk]), {"copy": ""})

    later.refresh_from_db()
    assert (later.fee_cents, prizes_of(later), later.fee_payments.count()) == (10_00, prizes, 0)


@pytest.mark.parametrize(("preset", "currency"), [("hosenabe", "CHF"), ("schnauz", "EUR")])
def test_swiss_cards_suggest_francs(client, preset, currency):
    day = MatchDayFactory(season=small_season(preset))
    client.force_login(organiser_of(day.season))

    send_money(client, day, fee="12.–")

    day.refresh_from_db()
    assert (day.fee_cents, day.currency) == (12_00, currency)


def test_a_category_with_a_prize_stays(day):
    empty = Category.objects.create(name="Jugend")
    set_prizes(day=day, prizes=[PrizePlan(category=empty.pk, cents=1)], by=COMMAND)

    with pytest.raises(Refused, match="Preisliste"):
        remove_group(group=empty, by=COMMAND)
