import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.actions.corrections.sheet_corrections import void_sheet
from league.actions.transfer.plan import Wishes
from league.actions.transfer.run import import_in_steps
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import Change, Deal, Player, Sheet
from league.queries.results.standings import season_standings
from league.queries.sheets.sums import differences
from tests.factories import (
    EXAMPLES,
    FIVE,
    ClubFactory,
    MatchDayFactory,
    PlayerFactory,
    SeasonFactory,
    season_sheet,
)
from tests.files.conftest import in_english  # noqa: F401
from tests.files.helpers import problems_of
from tests.transfer.imports import imported, parts_of, preview, sheet_text, totals

pytestmark = pytest.mark.django_db

LOW, HIGH = "10*,20,19,27,30", "28*,20,19,27,30"
SHEET = sheet_text(LOW, HIGH)


def names():
    return sorted(player.full_name for player in Player.objects.all())


def test_import_sheet_is_finished_locked_and_logged():
    season = SeasonFactory()

    imported(season, SHEET)

    sheet = Sheet.objects.get()
    assert totals(season) == {
        "Emil": (2, 60),
        "Dora": (2, 54),
        "Anna": (2, 40),
        "Bert": (2, 40),
        "Cilli": (2, 38),
    }
    assert (sheet.finished, sheet.locked, sheet.match_day.date) == (True, True, evening_date())
    assert [change.action for change in sheet.changes.all()] == ["import_sheet"]
    assert differences() == []


@pytest.mark.parametrize(("first", "second", "points"), [(LOW, HIGH, 11), (HIGH, LOW, 29)])
@pytest.mark.parametrize("at_once", [True, False])
def test_import_counts_sheets_in_the_order_given(first, second, points, at_once):
    season = SeasonFactory(game_limit=1)

    for files in [[first, second]] if at_once else [[first], [second]]:
        imported(season, *map(sheet_text, files))

    assert totals(season)["Anna"] == (1, points)


def test_import_comes_after_a_later_match_day_unless_dated():
    season, ahead = SeasonFactory(game_limit=1), evening_date() + datetime.timedelta(days=3)
    MatchDayFactory(season=season, date=ahead + datetime.timedelta(days=7))
    imported(season, sheet_text(LOW), date=ahead)

    imported(season, sheet_text(HIGH))

    assert [sheet.match_day.date for sheet in Sheet.objects.all()] == [ahead, ahead]
    assert totals(season)["Anna"] == (1, 11)


def test_import_same_content_saved_another_way_adds_nothing():
    season = SeasonFactory()
    files = [path.read_bytes() for path in (EXAMPLES / "bezirkswertung.csv", *EXAMPLES.glob("as-saved/*"))]

    first, again = imported(season, *files[:2]), imported(season, *files)

    assert [item.skipped for item in first.items] == ["", "The same as 1.csv."]
    assert [item.skipped for item in again.items] == ["The season already has this."] * 5
    assert Sheet.objects.count() == 1


def test_import_again_after_a_rename_makes_no_player():
    season = SeasonFactory()
    imported(season, SHEET)
    Player.objects.filter(name="Anna").update(name="Anna Öller")

    assert not imported(season, SHEET).changes_anything
    assert names() == ["Anna Öller", *FIVE[1:]]


@pytest.mark.parametrize(
    "text",
    [SHEET, "Name;Spiele;Punkte\nAnna;2;40\nBert;2;40\nCilli;2;38\nDora;2;54\nEmil;2;60"],
    ids=["deals", "totals"],
)
def test_import_of_what_was_entered_at_the_table_adds_nothing(text):
    season = SeasonFactory()
    sheet = season_sheet(season, LOW, HIGH)

    assert imported(season, text).items[0].skipped == f"The season already has this: {sheet}."


def test_import_again_after_voiding_and_into_another_season():
    season, other = SeasonFactory.create_batch(2)
    imported(season, SHEET)
    void_sheet(sheet=Sheet.objects.get(), reason="falsches Datum", by=COMMAND)

    imported(season, SHEET)
    imported(other, SHEET)

    assert totals(season)["Anna"] == totals(other)["Anna"] == (2, 40)


def test_import_warns_of_a_longer_version_of_a_sheet():
    season = SeasonFactory()
    imported(season, sheet_text(LOW, HIGH, LOW))

    [note] = preview(season, sheet_text(LOW, HIGH, LOW, HIGH)).items[0].all_notes

    assert note.startswith(f"It begins like the sheet {Sheet.objects.get()}, and both will count.")


def test_import_token_games_count_when_finished():
    season = SeasonFactory(preset="hosn-obe")

    plan = imported(
        season, (EXAMPLES / "hosn-obe.csv").read_bytes(), "Anna,Resi\n20,27", "Anna,Sepp\n20,27\nEnde"
    )

    assert totals(season) == {"Anna": (2, 3), "Resi": (1, 2), "Jürgen": (1, 1), "Sepp": (2, 1)}
    assert [len(item.all_notes) for item in plan.items] == [0, 1, 0]
    assert [sheet.locked for sheet in Sheet.objects.in_order_of_play()] == [True, False, True]
    assert differences() == []


@pytest.mark.parametrize(
    ("fields", "text", "problem"),
    [
        ({}, sheet_text(), "2.csv: The sheet has no deals."),
        ({}, "Hausregeln,scoring=tokens\n" + SHEET, "2.csv: Token games and points sheets do not mix"),
        ({}, "Name;Spiele;Punkte\nAnna;30;7810", "2.csv: Row 2, Anna: 30 games give 240 to 945 points"),
        ({"preset": "hosn-obe"}, "Anna,Bert\nzahlt,frei", "2.csv: Row 2: This sheet needs the hands"),
        ({"closed": True}, SHEET, "The season is closed."),
    ],
)
def test_import_is_all_or_nothing(fields, text, problem):
    [found] = problems_of(imported, SeasonFactory(**fields), sheet_text(LOW), text)

    assert found.startswith(problem)
    assert (Player.objects.count(), Sheet.objects.count(), Change.objects.count()) == (0, 0, 0)


def test_import_broken_off_midway_leaves_nothing():
    season = SeasonFactory()
    steps = import_in_steps(
        season=season, parts=parts_of(season, SHEET, sheet_text(LOW)), wishes=Wishes(), by=COMMAND
    )

    assert [next(steps).done for _step in range(7)] == [0, 1, 2, 3, 4, 5, 15]
    assert Deal.objects.count() == 2
    steps.close()

    assert (Player.objects.count(), Deal.objects.count()) == (0, 0)


def test_import_names_other_house_rules():
    [note] = preview(SeasonFactory(), "Hausregeln,knock_bonus=2,deals=2\n" + SHEET).items[0].all_notes

    assert note == "It keeps house rules that differ from the season's: Points for knocking: 2."


def test_import_queries_do_not_grow_with_the_deals():
    def queries(deals):
        season = SeasonFactory()
        with CaptureQueriesContext(connection) as captured:
            imported(season, sheet_text(*[HIGH] * deals))
        return len(captured)

    queries(1)

    assert queries(3) == queries(60)


@pytest.mark.parametrize(
    ("typed", "guessed", "candidates"),
    [
        ("JÜRGEN  müller", "Jürgen Müller", []),
        ("Juergen Mueller", "Jürgen Müller", ["Jürgen Müller"]),
        ("Müller Jürgen", "Jürgen Müller", ["Jürgen Müller"]),
        ("Jürgen Müler", None, ["Jürgen Müller"]),
        ("Jürgen Möller", None, ["Jürgen Müller"]),
        ("Jürgen", None, ["Jürgen Müller"]),
        ("Jürgen M.", "Jürgen Müller", ["Jürgen Müller"]),
        ("Jürgen Huber", None, []),
    ],
)
def test_preview_points_out_similar_names(typed, guessed, candidates):
    PlayerFactory(name="Jürgen Müller", short_name="Jürgen M.")

    [match] = preview(None, f"Name\n{typed}", guess=True).matches.values()

    assert (match.player and match.player.name, match.candidates) == (guessed, candidates)


def test_import_two_spellings_of_a_newcomer_as_chosen():
    season = SeasonFactory()

    imported(season, SHEET, sheet_text(LOW).replace("Cilli", "Zilli"), choices={"zilli": "Cilli"})

    assert names() == list(FIVE)
    assert totals(season)["Cilli"] == (3, 57)


def test_import_name_of_two_players_needs_a_choice():
    season = SeasonFactory()
    for addition in ("jun.", "sen."):
        PlayerFactory(name="Bert", addition=addition)

    assert problems_of(imported, season, SHEET) == [
        "1.csv: Row 1, Bert: It is not clear who is meant. Choose one of these: Bert (jun.), Bert (sen.)."
    ]
    imported(season, SHEET, choices={"bert": "Bert (sen.)"})
    assert totals(season)["Bert (sen.)"] == (2, 40)


def test_import_two_names_for_one_player_on_a_sheet():
    PlayerFactory(name="Anna")

    [problem] = problems_of(imported, SeasonFactory(), SHEET, choices={"bert": "Anna"})

    assert problem.startswith("1.csv: Row 1, Bert: This is the same player as Anna.")


def test_import_namesake_of_another_club_can_be_someone_else():
    PlayerFactory(name="Franz Huber", club=ClubFactory(name="Au"))
    text = "Name;Verein\nFranz Huber;Ried"

    assert preview(None, text).matches["franz huber"].labels == {"Franz Huber": "Franz Huber, Au"}
    for choices in ({"franz huber": ""}, {"franz huber": ""}, {}):
        imported(None, text, choices=choices)

    assert [(player.full_name, player.club.name) for player in Player.objects.order_by("pk")] == [
        ("Franz Huber", "Au"),
        ("Franz Huber (Ried)", "Ried"),
    ]


def test_import_player_list_updates_this_season_and_not_a_past_one():
    past, season = SeasonFactory.create_batch(2)
    for one in (past, season):
        imported(one, SHEET)
    text = "Name;Verein;Kategorie\nAnna;Au;Damen\nFranz;Au;\nBert;;"

    plan = imported(season, text)

    assert [(str(update.player), update.summary) for update in plan.updates] == [("Anna", "Au, Damen")]
    assert sorted(
        season.memberships.exclude(club=None).values_list("player__name", "club__name", "categories__name")
    ) == [
        ("Anna", "Au", "Damen"),
        ("Franz", "Au", None),
    ]
    assert not past.memberships.exclude(club=None).exists()
    assert not imported(season, text).changes_anything


def test_import_spellings_of_one_club_or_category_become_one():
    ClubFactory(name="SV Au")

    imported(None, "Name;Verein;Kategorie\nAnna;S.V. Au;damen.\nResi;sv au;Damen\nVroni;SV Aue;Damen")

    assert list(Player.objects.order_by("name").values_list("club__name", "categories__name")) == [
        ("SV Au", "Damen"),
        ("SV Au", "Damen"),
        ("SV Aue", "Damen"),
    ]


def test_import_player_list_leaves_other_organisers_players_alone():
    PlayerFactory(name="Anna")

    plan = imported(None, "Name;Verein\nAnna;Au", may_edit=lambda player: False)

    assert Player.objects.get().club is None
    assert plan.items[0].notes == ["Anna plays only in other organisers' seasons, and stays unchanged."]


def test_import_totals_by_date_with_the_clubs_of_then():
    season = SeasonFactory()
    PlayerFactory(name="Anna", club=ClubFactory(name="Heute"))
    first = "Datum;Name;Verein;Spiele;Punkte\n1.3.2020;Anna;Damals;60;1500\n1.3.2020;Bert;;60;1400,5\n"

    imported(season, first)
    imported(season, first + "8.3.2020;Anna;Damals;60;1601")

    assert totals(season) == {"Anna": (90, 2300.5), "Bert": (60, 1400.5)}
    assert [row.club for row in season_standings(season, public=True)] == ["Damals", ""]
    assert [day.date.day for day in season.match_days.all()] == [1, 8]
    assert Player.objects.get(name="Anna").club.name == "Heute"
