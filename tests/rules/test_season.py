from fractions import Fraction

from league.rules.season import Extra, Line, Scheme, count_day, count_season
from league.rules.sheet import Game

ANNA, BERT, CILLI = 1, 2, 3


def line(player, halves, *, day=1, games=1, stint=0, totals_only=False, knocks=0, hosn=0):
    return Line(stint, player, day, totals_only, games, halves, 0, knocks, hosn, 0)


def count(*lines, extras=(), games=None, **scheme):
    return count_season(lines, extras, Scheme(**scheme), lambda stints: {one: games[one] for one in stints})


def table(scores):
    return [(score.rank, score.player, score.games, score.halves) for score in scores]


def test_only_the_first_games_count():
    crossing = [Game(1, 58, 2, 1, 0, 0), Game(2, 62, 0, 0, 1, 0), Game(3, 62, 0, 0, 1, 0)]
    lines = (line(ANNA, 40), line(ANNA, 182, games=3, stint=7, knocks=1, hosn=2), line(ANNA, 62, hosn=1))
    [score] = count(*lines, games={7: crossing}, limit=3)
    assert (score.games, score.halves, score.bonus_halves, score.knocks, score.hosn) == (3, 160, 2, 1, 1)
    assert (score.uncounted_games, score.prorated, score.average) == (2, False, Fraction(80, 3))


def test_totals_only_line_crosses_the_limit_in_proportion_rounded_down():
    [score] = count(line(ANNA, 40), line(ANNA, 151, games=3, totals_only=True), limit=3)
    assert (score.games, score.halves, score.prorated) == (3, 140, True)


def test_a_days_own_ranking_counts_all_games():
    assert table(count_day([line(ANNA, 6000, games=120)], [Extra(ANNA, 1, -10)], ())) == [
        (1, ANNA, 120, 5990)
    ]


def test_equal_totals_share_a_rank():
    ranks = [score.rank for score in count(line(1, 50), line(2, 40), line(3, 40), line(4, 39))]
    assert ranks == [1, 2, 2, 4]


def test_tie_breaks_decide_in_their_order():
    lines = (line(ANNA, 40, hosn=1), line(BERT, 40, hosn=1, knocks=1), line(CILLI, 40, hosn=2), line(4, 20))
    scores = count(*lines, tie_breaks=("best_sheet", "most_hosn", "most_knocks"))
    assert [(score.rank, score.player, score.decided_by) for score in scores] == [
        (1, CILLI, "most_hosn"),
        (2, BERT, "most_knocks"),
        (3, ANNA, "most_knocks"),
        (4, 4, None),
    ]


def test_tie_break_that_totals_cannot_answer_is_passed_over():
    lines = (line(ANNA, 20, hosn=1), line(ANNA, 20), line(BERT, 40, totals_only=True))
    assert [score.rank for score in count(*lines, tie_breaks=("most_hosn",))] == [1, 1]
    assert [score.player for score in count(*lines, tie_breaks=("most_hosn", "best_sheet"))] == [BERT, ANNA]


def test_penalty_is_no_game():
    scores = count(line(ANNA, 40), extras=[Extra(ANNA, 1, -10), Extra(BERT, None, 4)])
    assert table(scores) == [(1, ANNA, 1, 30), (2, BERT, 0, 4)]
    assert [score.average for score in scores] == [20, None]


def test_best_match_days_by_points_each_with_its_own_limit():
    lines = (line(ANNA, 40), line(ANNA, 62), line(ANNA, 50, day=2), line(ANNA, 60, day=3))
    extras = [Extra(ANNA, 3, -30), Extra(ANNA, None, 1)]
    [score] = count(*lines, extras=extras, limit=1, per_day=True, best_days=2)
    assert [(day.halves, day.dropped) for day in score.days] == [(40, False), (50, False), (30, True)]
    assert (score.halves, score.games, score.uncounted_games, score.extra_halves) == (91, 2, 2, 1)


def test_match_days_by_points_per_place():
    first = (line(ANNA, 60), line(BERT, 50), line(CILLI, 40))
    second = (line(ANNA, 40, day=2), line(BERT, 50, day=2), line(CILLI, 50, day=2))
    scores = count(*first, *second, per_day=True, place_halves=(20, 12))
    assert table(scores) == [(1, BERT, 2, 32), (2, ANNA, 2, 20), (2, CILLI, 2, 20)]
