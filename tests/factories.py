"""Test data. Whatever has stored sums is made through the actions, as in the product."""

import datetime
import uuid
from pathlib import Path

import factory
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Permission

from league.actions.sheets.deals import record_deal
from league.actions.sheets.starting import start_season_sheet, start_sheet
from league.actions.writing import COMMAND
from league.models import Club, MatchDay, Player, Season
from league.rules.options import PRESETS, options_for
from league.rules.sheet import Entry
from tracker.models import User

EXAMPLES = Path(__file__).parent / "sheets"
FIVE = ("Anna", "Bert", "Cilli", "Dora", "Emil")
PASSWORD = "drei-sauen-31"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        admin = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence(lambda number: f"schreiber{number}")
    password = factory.LazyFunction(lambda: make_password(PASSWORD))


class ClubFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Club

    name = factory.Sequence(lambda number: f"Musterverein {number}")


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player

    name = factory.Sequence(lambda number: f"Testperson {number}")


class SeasonFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Season

    name = factory.Sequence(lambda number: f"Testsaison {number}")
    slug = factory.Sequence(lambda number: f"testsaison-{number}")
    preset = "bezirkswertung"
    options = factory.LazyAttribute(lambda season: PRESETS[season.preset].as_json())


class MatchDayFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = MatchDay

    season = factory.SubFactory(SeasonFactory)
    date = factory.Sequence(lambda number: datetime.date(2020, 1, 1) + datetime.timedelta(days=number))


def organiser_of(*seasons):
    user = UserFactory()
    user.user_permissions.add(Permission.objects.get(codename="add_season"))
    user.seasons.add(*seasons)
    return user


def entry(row):
    """A deal from one line, as on paper: `28*, HA HK H9, -, , 30.5`. A leading `?` is an unknown knocker."""
    cells = [cell.strip() for cell in row.removeprefix("?").split(",")]
    knocker = next((seat for seat, cell in enumerate(cells) if cell.endswith("*")), None)
    hands = tuple(cell.removesuffix("*") or None for cell in cells)
    return Entry(hands, "unknown" if row.startswith("?") else knocker)


def play(sheet, *rows):
    """Records the rows as the sheet's next deals, and returns those."""
    deals = []
    for row in rows:
        number = sheet.deals.exclude(number=None).count() + 1
        outcome = record_deal(
            sheet=sheet, number=number, deal_id=str(uuid.uuid4()), entry=entry(row), by=COMMAND
        )
        deals.append(outcome.record.deals[-1])
    sheet.refresh_from_db()
    return deals


def friendly_sheet(*rows, preset="hosn-obe", players=FIVE[:3], by=COMMAND, **options):
    sheet = start_sheet(preset=preset, options=options_for(preset, options), players=players, by=by)
    play(sheet, *rows)
    return sheet


def season_sheet(season, *rows, players=FIVE, deals=None, by=COMMAND):
    sheet = start_season_sheet(season=season, players=players, deals=deals, by=by)
    play(sheet, *rows)
    return sheet
