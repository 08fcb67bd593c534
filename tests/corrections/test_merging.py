import pytest
from django.urls import reverse

from league.actions.corrections.merging import merge_players
from league.actions.corrections.reverting import revert_change
from league.actions.corrections.sheet_corrections import replace_player
from league.actions.players.details import Details, change_player
from league.actions.writing import COMMAND
from league.basics.refusals import Locked, Refused
from league.models import (
    Adjustment,
    Attendance,
    Category,
    Change,
    Membership,
    Placement,
    Player,
    Season,
    Stint,
)
from league.queries.results.groups import club_standings
from league.queries.results.standings import season_standings
from tests.corrections.steps import preview, save, text_of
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
    Attendance.objects.create(match_day=day, player=anni, keeps_score=True, fixed_table=3, ranked=False)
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
        set(
            Attendance.objects.values_list(
                "player", "match_day", "keeps_score", "fixed_table", "ranked", "present"
            )
        ),
        set(Player.objects.values_list("pk", "short_name", "club", "categories")),
        set(Membership.objects.values_list("player", "season", "club", "categories")),
        set(Adjustment.objects.values_list("player", "halves")),
    ]


def test_merge_players_brings_all_results_together(season):
    merge()

    anna, anni = named("Anna"), named("Anni")
    first = season_standings(season, public=True)[0]
    assert (first.name, first.score.player, first.score.games, first.score.halves) == ("A.", anna.pk, 2, 80)
    assert (anni.merged_into, anna.club) == (anna, anni.club)
    assert [row for rows in holdings() for row in rows if row[0] == anni.pk] == [
        (anni.pk, "A.", anni.club_id, anni.categories.get().pk)
    ]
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


def clubs_with_points(season):
    return [club.name for club in club_standings(season, season_standings(season, public=False))]


def test_merge_keeps_marks_club_and_categories_and_the_preview_says_so(admin_client, season):
    anna, anni = named("Anna"), named("Anni")
    page = reverse("merge_players", args=[anna.pk])

    shown = preview(admin_client, page, other=anni.pk)
    save(admin_client, page, shown)

    marks = anna.attendances.values_list("keeps_score", "fixed_table", "ranked", "present").get()
    assert marks == (True, 3, False, True)
    assert set(anna.memberships.values_list("club", "categories__name")) == {(anni.club_id, "Damen")}
    for line in (f"{season} · Verein: – → {anni.club}", f"{season} · Kategorien: – → Damen", ": – → 3"):
        assert line in text_of(shown)


@pytest.mark.parametrize("winner", ["Anna", "Anni"])
def test_merge_asks_which_of_two_clubs_gets_the_points(admin_client, season, winner):
    anna, anni = named("Anna"), named("Anni")
    anna.memberships.update(club=ClubFactory())
    club, before = named(winner).memberships.get(season=season).club, holdings()
    page = reverse("merge_players", args=[anna.pk])
    with pytest.raises(Refused, match=season.name):
        merge()
    assert list(preview(admin_client, page, other=anni.pk).context["form"].errors) == [f"club_{season.pk}"]

    shown = preview(admin_client, page, other=anni.pk, **{f"club_{season.pk}": club.pk})
    save(admin_client, page, shown)

    assert (f"für {club} und keine" in text_of(shown), clubs_with_points(season)) == (True, [club.name])
    split = revert_change(change=Change.objects.last(), **WHY)
    assert holdings() == before
    revert_change(change=split, **WHY)
    assert clubs_with_points(season) == [club.name]


def test_merge_stops_if_a_player_changed_after_the_preview(admin_client, season):
    page = reverse("merge_players", args=[named("Anna").pk])
    shown = preview(admin_client, page, other=named("Anni").pk)
    change_player(player=named("Anni"), details=Details("Anni", club="SV Neu"), by=COMMAND)

    answer = save(admin_client, page, shown)

    assert ("SV Neu" in text_of(answer), named("Anni").merged_into) == (True, None)


def test_revert_of_a_merge_leaves_what_was_set_since(season):
    change, club = merge(), ClubFactory()
    Player.objects.filter(name="Anna").update(club=club, short_name="Die Lange")

    revert_change(change=change, **WHY)

    assert (named("Anna").club, named("Anna").short_name) == (club, "Die Lange")


def test_merge_as_release_0_1_0_logged_it_is_reverted_and_made_again(season):
    anna, own = named("Anna"), ClubFactory()
    anna.memberships.update(club=own)
    stints = holdings()[0]
    change = merge_players(duplicate=named("Anni"), into=anna, clubs={season.pk: own.pk}, **WHY)
    change.after = {key: change.after[key] for key in ("player", "seasons")}
    change.save()

    split = revert_change(change=change, **WHY)
    assert (holdings()[0], named("Anna").short_name) == (stints, "")

    revert_change(change=split, **WHY)
    assert clubs_with_points(season) == [own.name]
