import pytest

from league.actions.corrections.merging import merge_players
from league.actions.corrections.reverting import revert_change
from league.actions.corrections.sheet_corrections import replace_player
from league.actions.writing import COMMAND
from league.basics.refusals import Locked, Refused
from league.models import Adjustment, Attendance, Category, Membership, Placement, Player, Season, Stint
from league.queries.results.standings import season_standings
from tests.factories import FIVE, ClubFactory, PlayerFactory, SeasonFactory, friendly_sheet, season_sheet

pytestmark = pytest.mark.django_db

WHY = {"reason": "Doppelt angelegt", "by": COMMAND}
ROW = "20*, 19, 18, 17, 16"


@pytest.fixture
def season():
    """Anna played round 1, and as Anni round 2 and another season."""
    season = SeasonFactory()
    anni = PlayerFactory(name="Anni", short_name="A.", club=ClubFactory())
    anni.categories.add(Category.objects.create(name="Damen"))
    day = season_sheet(season, ROW).match_day
    season_sheet(season, ROW, players=(anni, *FIVE[1:]))
    season_sheet(SeasonFactory(), ROW, players=(anni, *FIVE[1:]))
    Attendance.objects.create(match_day=day, player=named("Anna"), present=False)
    Attendance.objects.create(match_day=day, player=anni, keeps_score=True)
    Adjustment.objects.create(season=season, player=anni, halves=-4, reason="Zu spät")
    return season


def named(name):
    return Player.objects.get(name=name)


def merge(duplicate="Anni", into="Anna"):
    return merge_players(duplicate=named(duplicate), into=named(into), **WHY)


def holdings():
    return [
        set(Stint.objects.values_list("player", "sheet", "halves")),
        set(Placement.objects.values_list("player", "table")),
        set(Attendance.objects.values_list("player", "match_day", "keeps_score")),
        set(Membership.objects.values_list("player", "season", "club", "categories")),
        set(Adjustment.objects.values_list("player", "halves")),
    ]


def test_merge_players_brings_all_results_together(season):
    merge()

    anna, anni = named("Anna"), named("Anni")
    first = season_standings(season, public=True)[0]
    assert (first.name, first.score.player, first.score.games, first.score.halves) == ("A.", anna.pk, 2, 80)
    assert (anni.merged_into, anna.club) == (anna, anni.club)
    assert [row for rows in holdings() for row in rows if row[0] == anni.pk] == []
    assert (anna.attendances.get().present, anna.memberships.count()) == (True, 2)


def test_merge_players_is_reverted_whole_and_can_be_made_again(season):
    before = holdings()
    change = merge()
    merged = holdings()

    split = revert_change(change=change, **WHY)
    assert (holdings(), named("Anni").merged_into) == (before, None)

    revert_change(change=split, **WHY)
    assert holdings() == merged


def test_merge_players_twice_keeps_old_addresses_one_step_from_the_player(season):
    PlayerFactory(name="Annerl")
    first = merge()

    second = merge("Anna", "Annerl")
    assert named("Anni").merged_into == named("Annerl")
    with pytest.raises(Refused):
        revert_change(change=first, **WHY)

    revert_change(change=second, **WHY)
    assert named("Anni").merged_into == named("Anna")


def test_merge_players_who_sat_in_one_round_names_the_place(season):
    season_sheet(season, ROW, players=("Fritz", "Gerti", "Hans", "Ida", "Jakob"))

    with pytest.raises(Refused, match=rf"{season.name}, [\d.]+, Runde 2"):
        merge("Fritz", "Anni")


def test_merge_players_who_shared_a_friendly_sheet_is_refused(season):
    friendly_sheet(players=(named("Anna"), named("Anni")))

    with pytest.raises(Refused, match="Freundschaftsspiel"):
        merge()


def test_merge_players_leaves_a_closed_season_frozen(season):
    Season.objects.filter(pk=season.pk).update(closed=True)

    with pytest.raises(Locked, match=season.name):
        merge()


@pytest.mark.parametrize("flaw", [{"anonymised": True}, {"is_guest": True}])
def test_merge_players_is_only_for_members(season, flaw):
    PlayerFactory(name="Zenzi", **flaw)

    with pytest.raises(Refused):
        merge("Zenzi", "Anna")


def test_revert_of_a_merge_leaves_later_games_with_the_kept_player(season):
    other_season = Season.objects.exclude(pk=season.pk).get()
    change = merge()
    season_sheet(other_season, "30*, 19, 18, 17, 16")

    revert_change(change=change, **WHY)

    rows = {row.name: row.score.halves for row in season_standings(other_season, public=False)}
    assert (rows["Anna"], rows["Anni"]) == (62, 42)


def test_revert_of_a_merge_waits_for_a_later_replacement(season):
    sheet = named("Anni").stints.first().sheet
    change = merge()
    replace_player(sheet=sheet, player=named("Anna"), other="Zenzi", **WHY)

    with pytest.raises(Refused):
        revert_change(change=change, **WHY)
