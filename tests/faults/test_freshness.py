"""Nothing stale: whichever of two server processes answers, the next load shows the last write."""

import re

from league.actions.sheets.deal_changes import correct_deal
from league.actions.writing import COMMAND
from league.models import Player
from tests.factories import SeasonFactory, entry, season_sheet
from tests.faults.table_client import deal_path, new_deal


class Follower:
    """A phone that keeps the standings with their ETag, and reads Bert's points there and from the API."""

    def __init__(self, server, season):
        self.server, self.season, self.etag = server, season, ""

    def points(self):
        answer = self.server.get(self.season.get_absolute_url(), If_None_Match=self.etag)
        if answer.status != 304:
            self.etag, self.page = answer.headers["ETag"], answer.text
        bert = Player.objects.get(name="Bert")
        shown = re.search(rf'id="player-{bert.pk}".*?</th>.*?<b[^>]*>(\d+)</b>', self.page, re.DOTALL)[1]
        rows = self.server.get(f"/api/seasons/{self.season.slug}/standings").json()["rows"]
        assert [row["points"] for row in rows if row["name"] == "Bert"] == [int(shown)]
        return int(shown)


def test_deal_undo_and_correction_show_on_the_next_load_of_both_servers(two_servers):
    season = SeasonFactory()
    sheet = season_sheet(season, "28*, 20, 21, 24, 25")
    followers = [Follower(server, season) for server in two_servers]

    for number in range(2, 8):
        deal = new_deal()
        assert two_servers[number % 2].request("PUT", deal_path(sheet, number), deal).status == 201
        assert [follower.points() for follower in followers] == [20 * number] * 2

    assert two_servers[0].request("DELETE", f"{deal_path(sheet, 7)}?id={deal['id']}").status == 200
    assert [follower.points() for follower in followers] == [120, 120]

    correct_deal(
        deal=sheet.deals.get(number=1), entry=entry("28*, 10, 21, 24, 25"), reason="verlesen", by=COMMAND
    )
    assert [follower.points() for follower in followers] == [110, 110]


def test_restore_while_serving_shows_although_revisions_repeat(two_servers, tmp_path):
    season = SeasonFactory()
    sheet = season_sheet(season, "28*, 20, 21, 24, 25")
    followers = [Follower(server, season) for server in two_servers]
    one, other = two_servers
    one.site.run("backup", tmp_path / "backup.zip")
    one.request("PUT", deal_path(sheet, 2), new_deal())
    assert [follower.points() for follower in followers] == [40, 40]

    one.site.run("restore", "--force", tmp_path / "backup.zip")
    other.request("PUT", deal_path(sheet, 2), new_deal(hands=["28", "11", "21", "24", "25"]))

    assert [follower.points() for follower in followers] == [31, 31]
