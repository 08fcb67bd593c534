import pytest

from league.actions.match_days.check_in import check_in
from league.actions.sheets.events import note_heard
from league.actions.writing import COMMAND
from league.queries.match_days.seating import seating_of
from tests.factories import ClubFactory, PlayerFactory, play
from tests.match_days.checked_in import draw, evening, seated, sheets_of

pytestmark = pytest.mark.django_db


def test_best_table_for_a_latecomer_is_fixed_then_without_clubmates_then_least_advanced():
    day, _ = evening(15)
    round_, club = draw(day), ClubFactory()
    first, second, third = sheets_of(round_)
    for sheet in (second, third):
        note_heard(sheet=sheet)
    play(first, "30*, 29, 28, 27, 26")
    day.season.memberships.filter(player=seated(second)[0]).update(club=club)
    stranger, clubmate, fixed = PlayerFactory(), PlayerFactory(club=club), PlayerFactory()
    check_in(day=day, player=fixed, fixed_table=1, by=COMMAND)

    seating = seating_of(round_)

    assert [seating.best_table(player).number for player in (stranger, clubmate, fixed)] == [2, 3, 1]


def test_seating_names_what_the_draw_could_not_meet():
    day, players = evening(10)
    check_in(day=day, player=players[0], keeps_score=True, fixed_table=1, by=COMMAND)
    draw(day)
    day.season.memberships.update(club=ClubFactory())

    seating = seating_of(draw(day))

    assert (seating.repeats, seating.clubmate_pairs, seating.without_scorekeeper) == (8, 20, ["Tisch 2"])
