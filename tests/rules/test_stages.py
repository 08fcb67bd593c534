"""The ranking by stages, play-offs and lots, against a recount that shares no code with it."""

from random import Random

import pytest

from league.rules.going_on import Cut, cut
from league.rules.play_offs import PlayOff
from league.rules.season import Extra, Line, Scheme, Score, count_season
from league.rules.stages import count_stages, count_tournament


def line(player, halves, *, stage=None, day=1, hosn=0):
    return Line(0, player, day, False, 1, halves, 0, 0, hosn, 0, stage)


def ranks(scores):
    return {score.player: score.rank for score in scores}


def after_play_off(keys, places):
    """`keys` are tuples by player, higher first. Each grows by what the play-off says of its player."""
    return {
        player: (*key, -places.get(player, 99) if sum(keys.get(one) == key for one in places) > 1 else 0)
        for player, key in keys.items()
    }


def recount(lines, extras, carrying, play_offs, by_hosn):
    points, hosn, overall = {}, {}, {}
    for stage in (1, 2, 3):
        seated = {one.player for one in lines if one.stage == stage}
        for player in seated:
            if stage not in carrying:
                points[player] = hosn[player] = 0
            points[player] += sum(x.halves for x in lines + extras if (x.player, x.stage) == (player, stage))
            hosn[player] += sum(x.hosn for x in lines if (x.player, x.stage) == (player, stage))
        keys = {player: (stage, points[player], hosn[player] * by_hosn) for player in seated}
        for one in play_offs:
            keys = after_play_off(keys, one.places) if one.stage == stage else keys
        overall |= keys
    for one in play_offs:
        overall = after_play_off(overall, one.places) if one.stage is None else overall
    return {
        player: (1 + sum(other > key for other in overall.values()), key[0], points[player])
        for player, key in overall.items()
    }


@pytest.mark.parametrize("seed", range(5))
def test_a_tournament_is_ranked_as_a_recount_ranks_it(seed):
    random, parted = Random(seed), 0
    for _tournament in range(100):
        field, lines, extras, play_offs = list(range(random.randint(4, 14))), [], [], []
        for stage in range(1, random.randint(1, 3) + 1):
            for player in field * random.randint(1, 2):
                lines.append(line(player, random.randint(0, 2), stage=stage, hosn=random.randint(0, 1)))
            extras += [Extra(player, 1, -1, stage) for player in field if random.random() < 0.1]
            for own in random.choices([None, stage], k=random.randint(0, 4)):
                places = {
                    one: random.randint(1, 3) for one in random.sample(field, random.randint(2, len(field)))
                }
                play_offs.append(PlayOff(places, "stage" if own else "season", 1, own))
            field = random.sample(field, random.randint(2, len(field)))
        carrying, by_hosn = random.sample([2, 3], random.randint(0, 2)), random.random() < 0.5

        stages = count_stages(lines, extras, ("most_hosn",) * by_hosn, carrying, play_offs)
        scores = count_tournament(lines, stages, play_offs)

        found = {score.player: (score.rank, score.stage, score.halves) for score in scores}
        assert found == recount(lines, extras, carrying, play_offs, by_hosn)
        assert [score.rank for score in scores] == sorted(score.rank for score in scores)
        parted += any(score.play_offs for score in scores)
    assert parted > 30


def test_a_side_game_takes_nobody_into_the_final():
    lines = [line(1, 9, stage=1), line(2, 1, stage=1), line(1, 0, stage=2), line(2, 50)]

    scores = count_tournament(lines, count_stages(lines, [], (), (), []), [])

    assert [(score.player, score.stage, score.halves) for score in scores] == [(1, 2, 0), (2, 1, 51)]


def test_a_play_off_of_which_one_player_is_still_tied_has_no_effect():
    lines = [line(1, 8), line(2, 8), line(3, 6)]

    scores = count_season(lines, [], Scheme(None), dict.fromkeys, [PlayOff({2: 1, 3: 2}, "season", 1)])

    assert ranks(scores) == {1: 1, 2: 1, 3: 3}


def test_a_match_days_play_off_changes_the_points_for_its_places_and_no_tie_of_the_season():
    lines, play_offs = [line(1, 8), line(2, 8)], [PlayOff({2: 1, 1: 2}, "match_day", 1)]

    by_places = count_season(lines, [], Scheme(None, True, None, (20, 12)), dict.fromkeys, play_offs)
    by_points = count_season(lines, [], Scheme(None), dict.fromkeys, play_offs)

    assert [(score.player, score.halves) for score in by_places] == [(2, 20), (1, 12)]
    assert ranks(by_points) == {1: 1, 2: 1}


@pytest.mark.parametrize(
    ("count", "rulings", "expected"),
    [
        (1, {}, Cut([0], [], 0)),
        (2, {}, Cut([0], [1, 2, 3], 1)),
        (4, {}, Cut([0, 1, 2, 3], [], 0)),
        (9, {}, Cut([0, 1, 2, 3, 4], [], 0)),
        (2, {1: True, 2: True, 3: True}, Cut([0, 1, 2, 3], [], 0)),
        (2, {1: True, 2: True}, Cut([0], [1, 2, 3], 1)),
        (1, {0: False}, Cut([], [1, 2, 3], 1)),
        (4, {2: False}, Cut([0, 1, 3, 4], [], 0)),
    ],
)
def test_the_line_never_parts_a_tie(count, rulings, expected):
    scores = [Score(player, rank) for player, rank in enumerate([1, 2, 2, 2, 5, None])]

    assert cut(scores, count, rulings) == expected
