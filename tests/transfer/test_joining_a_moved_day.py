"""A moved match day meets the names, members and days that the site has already."""

import pytest

from league.actions.players.adding import enrol
from league.basics.dates import evening_date
from tests.factories import (
    ClubFactory,
    MatchDayFactory,
    PlayerFactory,
    SeasonFactory,
    season_sheet,
)
from tests.transfer.club_files import ROW, day_file, groups, organised_season, upload
from tests.transfer.imports import imported, totals

pytestmark = pytest.mark.django_db


def test_later_file_of_a_match_day_remembers_who_a_name_was(tmp_path):
    laptop, site = SeasonFactory(), SeasonFactory()
    season_sheet(laptop, ROW)
    imported(site, day_file(laptop, tmp_path), choices={"annerl": "Anna"})
    season_sheet(laptop, ROW)

    imported(site, day_file(laptop, tmp_path))

    assert totals(site) == totals(laptop)


def test_moved_day_brings_the_club_of_someone_who_is_a_member_already(tmp_path):
    laptop, site = SeasonFactory(), SeasonFactory()
    enrol(site, [PlayerFactory(name="Bert")])
    season_sheet(laptop, ROW)
    laptop.memberships.filter(player__name="Bert").update(club=ClubFactory(name="SV Au"))

    imported(site, day_file(laptop, tmp_path))

    assert groups(site.memberships.filter(player__name="Bert")) == {"Bert": ("SV Au",)}


@pytest.mark.parametrize(
    ("answer", "venues"), [("yes", ["Gasthaus Post"]), ("no", ["Gasthaus Post", "GH Post"])]
)
def test_venue_that_is_spelt_differently_is_asked_about(client, tmp_path, answer, venues):
    season = organised_season(client)
    season_sheet(laptop := SeasonFactory(), ROW)
    MatchDayFactory(season=season, date=evening_date(), venue="Gasthaus Post")
    page = upload(
        client, season, day_file(laptop, tmp_path, venue="GH Post").replace("Annerl", "Anna").encode()
    )
    address = page.wsgi_request.get_full_path()

    assert client.post(address).status_code == 400
    client.post(address, {"same_day": answer})

    assert [day.venue for day in season.match_days.all()] == venues
