"""Three match days under each way of counting, against a recount that shares no code with the product."""

import datetime
from collections import defaultdict
from fractions import Fraction
from random import Random
from typing import NamedTuple

import pytest

from league.actions.match_days.adjustments import give_adjustment
from league.actions.match_days.check_in import check_in_many
from league.actions.match_days.days import add_match_day
from league.actions.match_days.seating import seat_latecomer, substitute
from league.actions.seasons import add_season, change_season
from league.actions.sheets.starting import start_rematch
from league.actions.writing import COMMAND
from league.rules.options import options_for
from tests.factories import PlayerFactory, play
from tests.match_days.checked_in import draw, seated, sheets_of

pytestmark = pytest.mark.django_db

FILLER = "Wirtin"
PLACE_POINTS = [10, 8, Fraction(13, 2), 5, 4, 3, 2, 1]
TIE_BREAKS = ["most_knocks", "best_sheet", "most_hosn"]


class Game(NamedTuple):
    day: int
    sheet: int
    points: Fraction
    knocks: int = 0
    hosn: int = 0


class Notebook:
    """What someone with a pencil would have noted: each player's games in order, and the penalties."""

    def __init__(self):
        self.games, self.penalties = defaultdict(list), defaultdict(int)

    def ranking(self, game_limit, limit_per, best_days=None, place_points=(), tie_breaks=()):
        """Each player's rank, games and points."""
        totals = {}
        for name, games in self.games.items():
            days = sorted({game.day for game in games})
            if limit_per == "season":
                counted = games[:game_limit]
                totals[name] = (counted, _points(counted) + sum(self.penalties[name, day] for day in days))
                continue
            of_day = {day: [game for game in games if game.day == day][:game_limit] for day in days}
            worth = {day: _points(of_day[day]) + self.penalties[name, day] for day in days}
            if place_points:
                worth = {
                    day: [*place_points, *[0] * 20][self._place(name, day, tie_breaks) - 1] for day in days
                }
            best = sorted(days, key=lambda day: -worth[day])[:best_days]
            totals[name] = ([game for day in best for game in of_day[day]], sum(worth[day] for day in best))
        ranks = _ranks(totals, tie_breaks)
        return {name: (ranks[name], len(games), float(points)) for name, (games, points) in totals.items()}

    def _place(self, name, day, tie_breaks):
        there = {other: [game for game in games if game.day == day] for other, games in self.games.items()}
        totals = {
            other: (games, _points(games) + self.penalties[other, day])
            for other, games in there.items()
            if games
        }
        return _ranks(totals, tie_breaks)[name]


def _points(games):
    return sum(game.points for game in games)


def _ranks(totals, tie_breaks):
    def merit(games, points):
        measures = {
            "best_sheet": max(_points([one for one in games if one.sheet == game.sheet]) for game in games),
            "most_hosn": sum(game.hosn for game in games),
            "most_knocks": sum(game.knocks for game in games),
        }
        return (points, *(measures[name] for name in tie_breaks))

    merits = {name: merit(*total) for name, total in totals.items()}
    return {name: 1 + sum(other > own for other in merits.values()) for name, own in merits.items()}


def play_points(sheet, day, notebook, random, spares):
    """The first table of a day gets a substitute from deal 2, and a latecomer for deal 3."""
    players = seated(sheet)
    for number in (1, 2, 3):
        if number == 2 and spares:
            leaving, players[0] = players[0], spares.pop()
            substitute(sheet=sheet, leaving=leaving, player=players[0], goes_home=False, by=COMMAND)
        if number == 3 and spares:
            players.append(spares.pop())
            seat_latecomer(sheet=sheet, player=players[-1], beyond_limit=True, by=COMMAND)
        values = [random.choice(["28", "29", "30", "30.5"]) for _ in players]
        knocker, lucky = random.sample(range(len(players)), 2)
        values[lucky] = random.choice(["31", "30", "-"])
        play(sheet, ", ".join(value + "*" * (seat == knocker) for seat, value in enumerate(values)))
        for seat, (player, value) in enumerate(zip(players, values, strict=True)):
            if value != "-" and player.name != FILLER:
                knocked = seat == knocker
                notebook.games[player.name].append(
                    Game(day, sheet.pk, Fraction(value) + knocked, knocked, value == "31")
                )


def play_tokens(sheet, day, notebook, random, spares):
    """Two games with one token each and no swimming: the lowest hands go out, unless that is everyone."""
    for game in range(2):
        sheet = start_rematch(sheet=sheet, by=COMMAND) if game else sheet
        players, lasted, knocks, number = seated(sheet), {}, defaultdict(int), 0
        while len(still_in := [player for player in players if player not in lasted]) > 1:
            values, knocker = (
                {player: random.choice([18, 19, 20]) for player in still_in},
                random.choice(still_in),
            )
            play(
                sheet, ", ".join(f"{values.get(player, '')}{'*' * (player == knocker)}" for player in players)
            )
            number += 1
            knocks[knocker] += 1
            lowest = [player for player in still_in if values[player] == min(values.values())]
            lasted |= dict.fromkeys(lowest if lowest != still_in else [], number)
        lasted[still_in[0]] = number + 1
        for player, own in lasted.items():
            others = [deal for other, deal in lasted.items() if other != player]
            points = sum(deal < own for deal in others) + Fraction(others.count(own), 2)
            if player.name != FILLER:
                notebook.games[player.name].append(Game(day, sheet.pk, points, knocks[player]))


@pytest.mark.parametrize(
    ("preset", "house_rules", "play_table", "in_season", "in_day"),
    [
        ("bezirkswertung", {}, play_points, 10, 5),
        ("hosn-obe", {"tokens": 1, "swimming": False}, play_tokens, 7, 3),
    ],
    ids=["points", "tokens"],
)
def test_season_of_three_match_days_equals_a_recount(
    client, preset, house_rules, play_table, in_season, in_day
):
    random, notebook, players = Random(31), Notebook(), PlayerFactory.create_batch(13)
    season = add_season(name="Probe", preset=preset, options=options_for(preset, house_rules), by=COMMAND)
    # The days are made out of order, so that ids do not tell the order of play.
    days = {
        number: add_match_day(
            season=season, date=datetime.date(2024, number, 1), deals_per_round=3, by=COMMAND
        )
        for number in (3, 1, 2)
    }
    for number, day in sorted(days.items()):
        here = random.sample(players, 11)
        check_in_many(day=day, players=here[:9], by=COMMAND)
        spares = here[9:]
        for fillers in ([FILLER], []):
            for sheet in sheets_of(draw(day, fillers=fillers)):
                play_table(sheet, number, notebook, random, spares)
        give_adjustment(day=day, player=here[0], halves=-5, reason="Falsch gegeben", by=COMMAND)
        notebook.penalties[here[0].name, number] -= Fraction(5, 2)

    ways = [
        {"game_limit": 90, "limit_per": "season"},
        {"game_limit": in_season, "limit_per": "season"},
        {"game_limit": 90, "limit_per": "match_day"},
        {"game_limit": in_day, "limit_per": "match_day"},
        {"game_limit": in_day, "limit_per": "match_day", "best_days": 2},
        {"game_limit": 90, "limit_per": "match_day", "place_points": PLACE_POINTS},
        {"game_limit": in_day, "limit_per": "match_day", "best_days": 2, "place_points": PLACE_POINTS},
    ]
    rankings = []
    for way in ways:
        for tie_breaks in ([], TIE_BREAKS):
            settings = {"best_days": None, "tie_breaks": tie_breaks, **way}
            place_halves = [int(2 * points) for points in settings.pop("place_points", [])]
            change_season(season=season, place_halves=place_halves, by=COMMAND, **settings)

            rows = client.get("/api/seasons/probe/standings").json()["rows"]

            rankings.append({row["name"]: (row["rank"], row["games"], row["points"]) for row in rows})
            assert rankings[-1] == notebook.ranking(**way, tie_breaks=tie_breaks), settings
    # The data tell the ways apart: only counting all games by season and by match day agree.
    assert len({str(ranking) for ranking in rankings[::2]}) == len(ways) - 1
    assert rankings[::2] != rankings[1::2]
