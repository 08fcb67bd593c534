import pytest
from django.urls import reverse

from league.actions.match_days.adjustments import give_adjustment
from league.actions.match_days.check_in import check_out
from league.actions.match_days.draws import redraw_round
from league.actions.results.previews import preview_of
from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.models import Sheet
from league.queries.base.evening import evening_of
from league.queries.match_days.ties import crossings_of
from league.queries.transfer.exports import season_grids
from tests.factories import ClubFactory, entry, organiser_of
from tests.match_days.checked_in import seated
from tests.match_days.hall import text_of
from tests.tournaments import StagePlan, draw, play_round, play_sheet, ranking, sheets_of, tournament

pytestmark = pytest.mark.django_db
POINTS = {"preset": "bezirkswertung", "rules": {"knock_bonus": 0}}


def qualified(client, strengths, going_on=2, **final):
    """One table, whose one deal gives the weakest 10 points and the next 17, 18, 19 and so on."""
    first = StagePlan("Vorrunde", 1, table_size=len(strengths), going_on=going_on)
    day, players = tournament(
        len(strengths), first, StagePlan("Finale", **{"round_count": 1, **final}), **POINTS
    )
    play_round(draw(day), dict(zip(players, strengths, strict=True)).get)
    client.force_login(organiser_of(day.season))
    return day, players


def numbers(round_):
    return sorted(int(player.name[-2:]) for sheet in sheets_of(round_) for player in seated(sheet))


def settle(client, day, **data):
    tie = crossings_of(evening_of(day))[0].ties[0]
    return client.post(f"{reverse('settle_tie', args=[day.pk])}?tie={tie.key}", data)


def desk(client, day):
    return text_of(client.get(reverse("desk", args=[day.pk])))


def test_the_winner_of_the_final_wins_whatever_was_scored_before(client):
    day, _players = qualified(client, [4, 3, 2, 1])
    assert "Wer kommt weiter: Finale 1. Gast 01 (19) 2. Gast 02 (18)" in desk(client, day)

    play_round(draw(day), lambda player: player.pk)

    assert ranking(day.season) == [
        (1, "Gast 02", 17),
        (2, "Gast 01", 10),
        (3, "Gast 03", 17),
        (4, "Gast 04", 10),
    ]
    assert "Wer kommt weiter" not in desk(client, day)
    page = text_of(client.get(day.season.get_absolute_url()))
    assert "Gast 02 Finale · Vorrunde: 18 Punkte, 2. Rang" in page


def test_points_are_carried_over_with_the_penalties_of_their_stage(client):
    day, players = qualified(client, [4, 3, 2, 1], carries_points=True)
    give_adjustment(day=day, player=players[0], halves=-1, reason="Zu spät", by=COMMAND)

    play_round(draw(day))

    assert ranking(day.season)[:2] == [(1, "Gast 01", 35.5), (2, "Gast 02", 28)]


def test_a_penalty_stays_in_its_stage(client):
    day, players = qualified(client, [4, 3, 2, 1])
    give_adjustment(day=day, player=players[0], halves=-1, reason="Zu spät", by=COMMAND)

    play_round(draw(day))

    assert ranking(day.season)[0] == (1, "Gast 01", 17)


def test_the_next_stage_waits_for_the_last_result():
    day, _players = tournament(4, StagePlan("Vorrunde", 1, going_on=2), StagePlan("Finale", 1), **POINTS)
    draw(day)

    with pytest.raises(Refused, match="fehlen noch"):
        draw(day)


def test_a_tie_across_the_line_stops_the_draw_and_offers_three_choices(client):
    day, _players = qualified(client, [3, 2, 2, 1])

    assert "Gast 02, Gast 03 Stechen Los Alle kommen weiter" in desk(client, day)
    assert "noch nicht entschieden" in text_of(client.get(reverse("draw", args=[day.pk])))
    assert settle(client, day).context["form"].errors.keys() == {"way"}
    with pytest.raises(Refused, match="Gast 02, Gast 03"):
        draw(day)


def test_a_play_off_decides_who_goes_on(client):
    day, players = qualified(client, [3, 2, 2, 1])

    settle(client, day, way="play_off", playing=[one.pk for one in players[1:3]], scoring="tokens")
    assert "Das Stechen läuft" in desk(client, day)
    play_sheet(Sheet.objects.last(), lambda player: player.pk)

    assert numbers(draw(day)) == [1, 3]


def test_all_of_a_tie_go_on_until_that_is_taken_back(client):
    day, players = qualified(client, [3, 2, 2, 1])

    settle(client, day, way="all")
    final = draw(day)
    assert numbers(final) == [1, 2, 3]
    taken = {"stage": 1, "take_back": f"{players[1].pk} {players[2].pk} "}
    client.post(reverse("rule_on_going_on", args=[day.pk]), taken)

    assert "punktgleich um einen Platz" in desk(client, day)
    assert numbers(final) == [1, 2, 3]


def test_the_next_moves_up_only_for_one_who_has_gone_home(client):
    day, players = qualified(client, [4, 3, 2, 1], going_on=3)
    moving = (reverse("rule_on_going_on", args=[day.pk]), {"stage": 1, "gone": players[0].pk})
    client.post(*moving)
    check_out(day=day, player=players[0], by=COMMAND)
    final = draw(day)
    assert numbers(final) == [2, 3]

    client.post(*moving)

    assert numbers(redraw_round(round_=final, by=COMMAND)) == [2, 3, 4]
    assert ranking(day.season)[-1] == (4, "Gast 01", 19)


def test_the_best_of_each_table_go_on_and_each_table_settles_its_own_tie(client):
    first = StagePlan("Vorrunde", 1, table_size=3, going_on=1, going_on_per_table=True)
    day, _players = tournament(9, first, StagePlan("Finale", 1), **POINTS)
    client.force_login(organiser_of(day.season))
    sheets = sheets_of(draw(day))
    tables = list(map(seated, sheets))
    for sheet, table, strengths in zip(sheets, tables, [(2, 2, 1), (2, 2, 1), (1, 2, 3)], strict=True):
        play_sheet(sheet, dict(zip(table, strengths, strict=True)).get)

    settle(client, day, way="lot", drawn_1=tables[0][1].pk)
    settle(client, day, way="lot", drawn_1=tables[1][0].pk)

    assert set(seated(sheets_of(draw(day))[0])) == {tables[0][1], tables[1][0], tables[2][2]}


def test_a_seeded_stage_seats_the_best_together(client):
    day, players = qualified(client, [1, 2, 3, 4, 5], going_on=4, seeded=True, table_size=2)

    assert list(map(seated, sheets_of(draw(day)))) == [players[:2:-1], players[2:0:-1]]


def test_a_correction_says_who_should_have_gone_on_and_changes_no_seating(client):
    day, players = qualified(client, [4, 3, 2, 1], round_count=2)
    first = Sheet.objects.with_season().get()
    play_round(draw(day))
    hands = dict(zip(players, ["19", "18", "29", "10"], strict=True))

    def correct():
        mended = entry(", ".join(hands[player] for player in seated(first)))
        return correct_deal(deal=first.deals.get(), entry=mended, reason="Verlesen", by=COMMAND)

    preview = preview_of(correct, sheet=first, seasons=[day.season], public=False, by=COMMAND)
    correct()

    assert preview.going_on == [
        "Nach diesen Ergebnissen weiter in „Finale“: Gast 03.",
        "Nach diesen Ergebnissen nicht weiter in „Finale“: Gast 02.",
    ]
    assert " ".join(preview.going_on) in desk(client, day)
    assert numbers(draw(day)) == [1, 2]


def test_the_api_the_export_and_the_certificate_say_why_the_winner_won(client):
    day, players = qualified(client, [3, 2, 2, 1])
    settle(client, day, way="lot", drawn_1=players[2].pk)
    play_round(draw(day), lambda player: player.pk)
    api = f"/api/seasons/{day.season.slug}"

    rows = client.get(f"{api}/standings").json()["rows"]
    grid = season_grids(day.season, public=True)[0]

    assert client.get(api).json()["kind"] == "tournament"
    assert [(row["rank"], row["name"], row["stage"], row["points"], row["decided_by"]) for row in rows] == [
        (1, "Gast 03", "Finale", 17, None),
        (2, "Gast 01", "Finale", 10, None),
        (3, "Gast 02", "Vorrunde", 17, "lot"),
        (4, "Gast 04", "Vorrunde", 10, None),
    ]
    assert client.get(f"{api}/days/{day.pk}/standings").json()["rows"] == rows
    reasons = "Vorrunde: 17 Punkte, 2. Rang (Platz 1 im Losentscheid)"
    assert next(iter(grid.rows))[-4:] == ["Finale", 17, 17, f"Finale; {reasons}"]
    for page in ("print_certificates", "print_results"):
        assert reasons in text_of(client.get(reverse(page, args=[day.pk])))
    assert reasons in text_of(client.get(reverse("season_player", args=[day.season.slug, players[2].pk])))


def test_a_club_counts_the_points_of_the_stage_that_all_have_played(client):
    day, players = qualified(client, [4, 3, 2, 1])
    day.season.memberships.filter(player__in=players[1:3]).update(club=ClubFactory())
    play_round(draw(day))

    clubs = client.get(f"/api/seasons/{day.season.slug}/clubs").json()["rows"]

    assert [club["points"] for club in clubs] == [18 + 17]
