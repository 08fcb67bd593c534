from collections import Counter
from fractions import Fraction
from random import Random

from league.rules.outlook import FEWEST_GAMES, Fate, Race, Runner

HAND_HALVES = (20, 34, 36, 38, 40, 42, 48, 50, 52, 54, 56, 58, 60, 61, 62)


def race(*players, played=()):
    """Each is points, games, and games left. Best first."""
    runners = [
        Runner(rank, rank, 2 * points, games, 2 * points, left)
        for rank, (points, games, left) in enumerate(players, start=1)
    ]
    return Race(runners, Counter(played), highest=62)


def fates(one, ranks):
    return [one.fate(runner, ranks) for runner in one.runners]


def test_a_rank_is_certain_or_out_of_reach_only_whatever_the_cards():
    assert fates(race((100, 4, 1), (69, 4, 1), (68, 4, 1)), 1) == [Fate.OPEN, Fate.OPEN, Fate.OUT_OF_REACH]
    assert fates(race((100, 4, 1), (68, 4, 1), (68, 4, 1)), 1)[0] is Fate.CERTAIN
    assert fates(race((100, 4, 0), (90, 4, 0), (60, 3, 1)), 2) == [Fate.CERTAIN, Fate.OPEN, Fate.OPEN]


def test_a_tie_that_was_parted_stays_parted_when_both_have_finished():
    assert fates(race((90, 4, 0), (90, 4, 0), (10, 3, 1)), 1)[:2] == [Fate.CERTAIN, Fate.OUT_OF_REACH]


def test_average_to_catch_counts_the_others_pace():
    one = race((250, 10, 10), (200, 8, 12), (100, 20, 0))
    leader, second, finished = one.runners

    assert one.average_to_catch(second, leader) == Fraction(500 - 200, 12)
    assert one.average_to_catch(finished, leader) is None


def test_a_few_games_give_no_chance():
    players = (50, 2, 8), (40, 2, 8)
    few, enough = (
        race(*players, played=[40, 50] * (count // 2)) for count in (FEWEST_GAMES - 2, FEWEST_GAMES)
    )

    assert few.chance(few.runners[0], 1) is None
    assert 0.5 < enough.chance(enough.runners[0], 1) < 1


def simulated_season(random):
    """Each chance that is given at some point of it, and whether it came true. Skill differs in most."""
    skill, games = random.choice((0, 0.03, 0.08)), random.choice((30, 90))
    seasons = []
    for _ in range(random.randint(8, 16)):
        talent = random.gauss(0, skill)
        weights = [(1 + talent) ** (index / 2) for index in range(len(HAND_HALVES))]
        seasons.append(random.choices(HAND_HALVES, weights, k=games))
    usual = random.randrange(games // 5, games)
    so_far = [own[: random.choice((usual, usual, usual, usual // 2))] for own in seasons]
    order = sorted(range(len(seasons)), key=lambda player: -sum(so_far[player]))
    runners = [
        Runner(player, rank, sum(own := so_far[player]), len(own), sum(own), games - len(own))
        for rank, player in enumerate(order, start=1)
    ]
    one, totals = Race(runners, Counter(game for own in so_far for game in own), 62), list(map(sum, seasons))
    for runner in runners:
        ahead = sum(total > totals[runner.player] for total in totals)
        for ranks in (1, 3):
            if (chance := one.chance(runner, ranks)) is not None:
                yield chance, ahead < ranks


def test_chances_come_true_as_often_as_they_say():
    random = Random(31)
    given = [pair for _ in range(1000) for pair in simulated_season(random)]

    for percent in (10, 30, 50, 70, 90):
        outcomes = [came_true for chance, came_true in given if abs(100 * chance - percent) <= 5]
        assert len(outcomes) > 300
        assert abs(100 * sum(outcomes) / len(outcomes) - percent) <= 5
