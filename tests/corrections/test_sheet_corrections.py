import pytest

from league.actions.corrections.reverting import revert_change
from league.actions.corrections.sheet_corrections import exchange_players, replace_player, void_sheet
from league.actions.writing import COMMAND
from league.basics.refusals import Refused
from league.models import Player
from league.queries.results.standings import season_standings
from league.queries.sheets.sums import differences
from tests.factories import FIVE, SeasonFactory, friendly_sheet, season_sheet

pytestmark = pytest.mark.django_db

WHY = {"reason": "Verwechselt", "by": COMMAND}
OTHERS = ("Fritz", "Gerti", "Hans", "Ida", "Jakob")


@pytest.fixture
def sheet():
    return season_sheet(SeasonFactory(), "20*, 19, 18, 17, 16")


@pytest.fixture
def neighbour(sheet):
    return season_sheet(sheet.season, "30*, 29, 28, 27, 26", players=OTHERS)


def named(name):
    return Player.objects.get(name=name)


def seated(sheet):
    """Also makes sure that the table's placements and the sums have followed."""
    names = tuple(sheet.stints.values_list("player__name", flat=True))
    if sheet.table:
        assert set(sheet.table.placements.values_list("player__name", flat=True)) == set(names)
    assert differences() == []
    return names


def points(season):
    return {row.name: row.score.halves // 2 for row in season_standings(season, public=True)}


def test_replace_player_hands_over_the_points_and_can_be_reverted(sheet):
    change = replace_player(sheet=sheet, player=named("Anna"), other="Anni", **WHY)
    assert seated(sheet) == ("Anni", *FIVE[1:])
    assert points(sheet.season) == {"Anni": 21, "Bert": 19, "Cilli": 18, "Dora": 17, "Emil": 16}

    revert_change(change=change, **WHY)
    assert seated(sheet) == FIVE


def test_replace_player_on_a_friendly_sheet_adds_a_guest():
    sheet = friendly_sheet("20, 19, 18")

    replace_player(sheet=sheet, player=named("Bert"), other="Berta", **WHY)

    assert seated(sheet) == ("Anna", "Berta", "Cilli")
    assert not Player.objects.members().exists()


@pytest.mark.parametrize(("other", "said"), [("bert", "Bert"), ("Fritz", "Runde 1, Tisch 2")])
def test_replace_player_by_someone_who_was_playing_is_refused(sheet, neighbour, other, said):
    with pytest.raises(Refused, match=said):
        replace_player(sheet=sheet, player=named("Anna"), other=other, **WHY)

    assert (seated(sheet), seated(neighbour)) == (FIVE, OTHERS)


def test_revert_of_a_replacement_waits_for_the_later_one(sheet):
    first = replace_player(sheet=sheet, player=named("Anna"), other="Anni", **WHY)
    replace_player(sheet=sheet, player=named("Anni"), other="Annerl", **WHY)

    with pytest.raises(Refused):
        revert_change(change=first, **WHY)


def test_exchange_players_on_one_sheet(sheet):
    change = exchange_players(sheet=sheet, player=named("Dora"), other=named("Anna"), **WHY)
    assert seated(sheet) == ("Dora", "Bert", "Cilli", "Anna", "Emil")

    revert_change(change=change, **WHY)
    assert seated(sheet) == FIVE


def test_exchange_players_between_two_tables_is_reverted_from_either(sheet, neighbour):
    change = exchange_players(sheet=sheet, player=named("Anna"), other=named("Gerti"), **WHY)
    assert (seated(sheet)[0], seated(neighbour)[1]) == ("Gerti", "Anna")
    assert (points(sheet.season)["Anna"], points(sheet.season)["Gerti"]) == (29, 21)

    revert = revert_change(change=neighbour.changes.last(), **WHY)

    assert (seated(sheet), seated(neighbour)) == (FIVE, OTHERS)
    assert change.reverted_by.get().revision == revert.revision


def test_void_sheet_takes_it_out_of_the_standings_until_reverted(sheet):
    before = points(sheet.season)

    change = void_sheet(sheet=sheet, **WHY)
    assert points(sheet.season) == {}
    with pytest.raises(Refused):
        replace_player(sheet=sheet, player=named("Anna"), other="Anni", **WHY)

    revert_change(change=change, **WHY)
    assert points(sheet.season) == before


def test_void_sheet_frees_its_players_for_the_round_and_then_stays_void(sheet, neighbour):
    change = void_sheet(sheet=neighbour, **WHY)
    replace_player(sheet=sheet, player=named("Anna"), other=named("Fritz"), **WHY)

    with pytest.raises(Refused, match="Fritz"):
        revert_change(change=change, **WHY)

    assert seated(sheet) == ("Fritz", *FIVE[1:])
