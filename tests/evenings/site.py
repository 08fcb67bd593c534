"""The product as an evening finds it, and all that is done to it other than through a page or a phone."""

from datetime import timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.db.models import F
from django.test import Client

from league.actions.match_days.tournaments import add_tournament
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import Player, Sheet
from league.queries.match_days.pushed_seats import pushed_on_sheet
from league.rules.options import options_for
from league.rules.stages import StagePlan
from league.web.shared_copies import forget_copies
from tests.evenings import model
from tests.factories import ClubFactory, MatchDayFactory, PlayerFactory, SeasonFactory, UserFactory
from tracker.backups.archive import write_backup
from tracker.backups.restoring import restore_backup

ROUNDS = 3
MOST_AT_A_TABLE = 6
TOKEN_RULES = ("hosn-obe", {"tokens": model.TOKENS})
POINT_RULES = ("bezirkswertung", {"min_players": 2, "deals": model.DEALS_A_ROUND})


class FreshSite:
    def __init__(self, people, has_tokens, is_tournament):
        call_command("flush", interactive=False, inhibit_post_migrate=True, verbosity=0)
        forget_copies()
        self.admin, self.visitor = UserFactory(admin=True), Client()
        clubs = {name: ClubFactory(name=name) for name in sorted({person.club for person in people})}
        for person in people:
            if person.listed_as:
                PlayerFactory(name=person.name, club=clubs[person.club])
        preset, options = TOKEN_RULES if has_tokens else POINT_RULES
        deals = 1 if has_tokens else model.DEALS_A_ROUND
        if is_tournament:
            self.day = add_tournament(
                name="Probeturnier",
                date=evening_date(),
                stages=[StagePlan("Vorrunde", round_count=ROUNDS, round_length=deals)],
                preset=preset,
                options=options_for(preset, {**options, "place_points": model.PLACE_POINTS}),
                by=COMMAND,
            )
        else:
            season = SeasonFactory(preset=preset, options=options_for(preset, options).as_json())
            self.day = MatchDayFactory(
                season=season, date=evening_date(), round_count=ROUNDS, deals_per_round=deals
            )
        self.season = self.day.season

    def latest_round(self):
        return self.day.rounds.last()

    def sheets_of(self, round_):
        """For their addresses, which the table cards and the desk's links hold."""
        return list(Sheet.objects.filter(table__round=round_).order_by("table__number"))

    def start_friendly_game(self, client, names):
        preset, options = TOKEN_RULES
        body = {"rules": preset, "options": options, "players": names}
        return Sheet.objects.get(key=client.post("/api/sheets", body, "application/json").json()["key"])

    def player_id(self, name):
        return next(one.pk for one in Player.objects.filter(merged_into=None) if one.full_name == name)

    def desk_asks_about(self, sheet):
        """What the desk's list of things to look at holds, without the cost of drawing the desk."""
        return bool(pushed_on_sheet(sheet))

    def state_of(self, sheet):
        return self.visitor.get(f"/api/sheets/{sheet.key}").json()

    def standings(self):
        return self.visitor.get(f"/api/seasons/{self.season.slug}/standings").json()["rows"]

    def let_pass(self, sheet, seconds):
        """Tables play side by side, so each has a time of its own."""
        Sheet.objects.filter(pk=sheet.pk).update(heard_at=F("heard_at") - timedelta(seconds=seconds))

    def back_up(self):
        write_backup(backup := BytesIO())
        return backup.getvalue()

    def restore(self, backup):
        with TemporaryDirectory() as folder:
            (path := Path(folder, "backup.zip")).write_bytes(backup)
            restore_backup(path, force=True)
