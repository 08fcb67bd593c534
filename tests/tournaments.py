"""Tournaments that are made and played through the actions."""

from league.actions.match_days.check_in import check_in
from league.actions.match_days.tournaments import add_tournament
from league.actions.sheets.deals import record_deal
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.basics.dates import evening_date
from league.models import Season
from league.queries.results.standings import season_standings
from league.rules.options import options_for
from league.rules.sheet import UNKNOWN, Entry
from league.rules.stages import StagePlan
from tests.leagues import member
from tests.match_days.checked_in import draw, sheets_of

__all__ = ["StagePlan", "draw", "play_round", "play_sheet", "ranking", "sheets_of", "tournament"]

# Worst first. No hand needs an ace, so any table can hold them.
VALUES = ("10", "17", "18", "19", "20", "24", "25", "26", "27", "28", "29")


def tournament(heads, *stages, preset="schnauz", rules=None, **fields):
    """Tonight's tournament, and its checked-in players: Gast 01, Gast 02 and so on."""
    fields = {"name": f"Preisschnauz {Season.objects.count() + 1}", "date": evening_date(), **fields}
    stages = stages or [StagePlan("Vorrunde")]
    day = add_tournament(
        stages=stages, preset=preset, options=options_for(preset, rules), by=COMMAND, **fields
    )
    players = [member(f"Gast {number:02}") for number in range(1, heads + 1)]
    for player in players:
        check_in(day=day, player=player, by=COMMAND)
    return day, players


def lower_number_wins(player):
    return -player.pk


def play_sheet(sheet, strength=lower_number_wins):
    """To its end. The stronger player has the better hand in every deal, and equals have equal ones."""
    sheet.refresh_from_db()
    strengths = [strength(stint.player) for stint in sheet.stints.all()]
    hands = [VALUES[sorted(set(strengths)).index(one)] for one in strengths]
    rules, out = sheet.rules, set()
    while not sheet.finished:
        assert sheet.deal_count < 400, "Equals never finish a token game."
        entry = Entry(
            tuple(None if seat in out else hand for seat, hand in enumerate(hands)),
            UNKNOWN if rules.needs_knocker else None,
        )
        number = sheet.deal_count + 1
        record_deal(sheet=sheet, number=number, deal_id=f"deal-{number}", entry=entry, by=COMMAND)
        sheet.refresh_from_db()
        if rules.has_tokens and number % (rules.tokens + rules.swimming) == 0:
            still_in = {seat: one for seat, one in enumerate(strengths) if seat not in out}
            out |= {seat for seat, one in still_in.items() if one == min(still_in.values())}
    return sheet


def play_round(round_, strength=lower_number_wins):
    """Every game of every table. `rules={"tokens": 1, "swimming": False}` makes token games quick."""
    for sheet in sheets_of(round_):
        play_sheet(sheet, strength)
        for _game in range(1, round_.game_count if sheet.rules.has_tokens else 1):
            sheet = play_sheet(start_rematch(sheet=sheet, by=COMMAND), strength)
    return round_


def ranking(season):
    return [
        (row.score.rank, row.name, row.score.halves / 2) for row in season_standings(season, public=False)
    ]
