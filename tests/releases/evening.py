"""Each release's second site: a drawn match day, every kind of correction, imports and a token season."""

import datetime
import json
from io import StringIO
from pathlib import Path

from django.core.management import call_command
from django.db import transaction
from django.test import Client

from league.actions.corrections.merging import merge_players
from league.actions.corrections.objections import raise_objection
from league.actions.corrections.reverting import revert_change
from league.actions.corrections.sheet_corrections import exchange_players, replace_player, void_sheet
from league.actions.match_days.adjustments import give_adjustment
from league.actions.match_days.check_in import add_fillers
from league.actions.match_days.days import change_match_day
from league.actions.match_days.seating import substitute
from league.actions.match_days.table_cards import issue_cards
from league.actions.match_days.totals import Total, enter_totals
from league.actions.sheets.deal_changes import correct_deal, insert_deal, move_hand, note_deal, void_deal
from league.actions.sheets.deals import record_deal, undo_deal
from league.actions.sheets.events import Event, record_event
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import Change, Player, Season, TableCard
from league.queries.results.log import REVERTIBLE
from league.rules.sheet import Entry
from tests.factories import (
    PASSWORD,
    PlayerFactory,
    SeasonFactory,
    UserFactory,
    entry,
    friendly_sheet,
    play,
    season_sheet,
)
from tests.match_days.checked_in import draw, evening, seated, sheets_of
from tests.releases.kept import write

ROW = "28*, 20, 19, 27, 30"
WHY = {"reason": "verlesen", "by": COMMAND}
SHEET_FILES = {"points": "bezirkswertung", "tokens": "hosn-obe", "tokens-substitute": "hosn-obe"}
IMPORTS = {"import_sheets": "points.csv", "import_totals": "totals.csv", "import_day": "match-day.json"}
TOTALS = "Name;Verein;Spiele;Punkte\nJörg Weiß;Musterverein;4;101,5\nResi Huber;;4;88\n"


def command(*arguments):
    printed = StringIO()
    call_command(*map(str, arguments), stdout=printed, stderr=StringIO())
    return printed.getvalue()


def fill_match_day():
    season = SeasonFactory(name="Bezirk", slug="bezirk", published=True)
    day, _players = evening(9, season=season, venue="Gasthaus Post", deals_per_round=5, date=evening_date())
    add_fillers(day=day, names=["Wirtin"], by=COMMAND)
    issue_cards(day=day, count=2, by=COMMAND)
    sheet, paper = sheets_of(draw(day))
    first, second, slip = play(sheet, ROW, "?9, HA HK H9, 19, 27, 30.5", ROW)
    undo_deal(sheet=sheet, deal_id=slip.client_id, by=COMMAND)
    stand_in = PlayerFactory(name="Zoë Šimek")
    substitute(sheet=sheet, leaving=seated(sheet)[1], player=stand_in, by=COMMAND)
    third, fourth = play(sheet, ROW, "Hosn, 20, -, 27, 30")
    correct_deal(deal=first, entry=entry("10*, 20, 19, 27, 30"), **WHY)
    move_hand(deal=third, seat=2, to_seat=3, **WHY)
    note_deal(deal=second, **WHY)
    raise_objection(deal=first, note="Ich hatte 29", by=COMMAND)
    revert_change(change=void_deal(deal=fourth, **WHY), **WHY)
    insert_deal(sheet=sheet, number=2, entry=entry("15, 16*, 17, 18, 19"), **WHY)
    void_deal(deal=play_last(paper), **WHY)
    replace_player(sheet=paper, player=seated(paper)[0], other="Richtig", **WHY)
    exchange_players(sheet=paper, player=seated(paper)[1], other=seated(paper)[2], **WHY)
    give_adjustment(day=day, player=stand_in, halves=-5, reason="zu spät", by=COMMAND)
    _unplayed, summed = sheets_of(draw(day))
    totals = {one.pk: Total(5, 200 + number) for number, one in enumerate(seated(summed))}
    enter_totals(sheet=summed, totals=totals, by=COMMAND)
    # Only now, for the objection's deadline. A day long past gives the same answers whenever tests run.
    change_match_day(day=day, date=datetime.date(2025, 11, 14), by=COMMAND)
    day.refresh_from_db()
    return day, sheet, stand_in


def play_last(sheet):
    return play(sheet, ROW, "20, 21*, 24, 25, 26")[-1]


def fill_token_season():
    season = SeasonFactory(name="Stammtisch", slug="stammtisch", preset="hosn-obe", published=True)
    rows = ["30, 20, 20"] * 4
    season_sheet(season, *rows, players=["Sepp", "Vroni", "Max"])
    again = season_sheet(season, *rows, players=["Josef", "Vroni", "Max"])
    revert_change(change=void_sheet(sheet=again, **WHY), **WHY)
    void_sheet(sheet=season_sheet(season, *rows, players=["Max", "Vroni", "Sepp"]), **WHY)
    merge_players(duplicate=Player.objects.get(name="Sepp"), into=Player.objects.get(name="Josef"), **WHY)


def token_game():
    players = ["Jörg", "=Zoë; „Z“", "Šimon", "Dora"]
    sheet = friendly_sheet("28*, HA HK H9, 30.5, 19", "20, -, 9, 21", players=players, tokens=2)
    record_event(sheet=sheet, event=Event.LEAVE, seat=3, by=COMMAND)
    payers = Entry((None,) * 4, None, payers=(0, 2))
    record_deal(sheet=sheet, number=3, deal_id="only-who-pays", entry=payers, by=COMMAND)
    play(sheet, "Hosn, 20, 21, ")
    return sheet


def token_game_with_substitute():
    season = Season.objects.get(slug="stammtisch")
    sheet = season_sheet(season, "20, 21, 24", players=["Josef", "Vroni", "Max"])
    substitute(sheet=sheet, leaving=seated(sheet)[0], player=PlayerFactory(name="Fritz"), by=COMMAND)
    play(sheet, "9, 20, 21")
    return sheet


def import_all(folder, season):
    """One season for each file, because a season passes over a sheet that it has."""
    return [
        command(name, "--season", f"{season} {name}", "--create", folder / file)
        for name, file in IMPORTS.items()
    ]


def results(slug):
    rows = Client().get(f"/api/seasons/{slug}/standings").json()["rows"]
    return sorted([row["name"], row["games"], row["points"]] for row in rows)


def reverted(change_id):
    """Reverts the entry, and tells how its sheet and the seasons stand then."""
    change = Change.objects.get(pk=change_id)
    revert_change(change=change, **WHY)
    facts = {"id": change_id, "action": change.action}
    if change.sheet:
        state = Client().get(f"/api/sheets/{change.sheet.key}").json()
        facts["deals"] = [[deal["hands"], deal["knocker"]] for deal in state["deals"]]
        facts["names"] = [stint["name"] for stint in state["stints"]]
        facts["notes"] = change.sheet.deals.exclude(note="").count()
    return facts | {slug: results(slug) for slug in ("bezirk", "stammtisch")}


def keep_evening(folder):
    folder, admin = Path(folder), Client()
    admin.force_login(UserFactory(username="obmann", admin=True))
    day, points, player = fill_match_day()
    fill_token_season()
    corrections = Change.objects.filter(action__in=REVERTIBLE, reverted_by=None).order_by("-pk")
    corrections = list(corrections.values_list("pk", flat=True))

    scores, sheets = {}, (points, token_game(), token_game_with_substitute())
    for (name, preset), sheet in zip(SHEET_FILES.items(), sheets, strict=True):
        for extension in ("csv", "xlsx"):
            file = folder / f"{name}.{extension}"
            answer = admin.get(f"/sheets/{sheet.public_id}/sheet.{extension}")
            file.write_bytes(answer.getvalue())
        scores[name] = json.loads(command("score", file, "--rules", preset, "--json"))
    write(folder / "scores.json", scores)
    command("export_day", "--season", "Bezirk", "--date", day.date, folder / "match-day.json")
    (folder / "totals.csv").write_text(TOTALS, encoding="utf-8")
    import_all(folder, "Damals")

    open_sheet = friendly_sheet("20, 21, 9, 24", "8, 21, 30, 24", players=["Anna", "Bert", "Cilli", "Dora"])
    card = TableCard.objects.filter(match_day=day).first()
    places = {
        "account": ["obmann", PASSWORD],
        "open": open_sheet.key,
        "watch": open_sheet.watch_key,
        "card": card.key,
        "day": day.pk,
        "player": player.pk,
        "sheet": str(points.public_id),
    }
    write(folder / "places.json", places)
    admin.logout()
    with transaction.atomic():
        write(folder / "reverted.json", [reverted(change_id) for change_id in corrections])
        transaction.set_rollback(True)
