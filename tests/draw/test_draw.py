import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.draw import FixedTablesError, Room, draw_round, repeat_meetings, seat_by_standing


def evening(heads, seed, rounds=3, **aims):
    drawn = []
    for _ in range(rounds):
        drawn.append(draw_round(range(heads), drawn, seed=seed, **aims))
    return drawn


def meetings(rounds):
    return Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))


def test_sizes_are_as_many_tables_as_fives_and_sixes_allow():
    for heads in range(1, 310):
        fitting = [
            [6] * sixes + [5] * ((heads - 6 * sixes) // 5)
            for sixes in range(heads // 6 + 1)
            if (heads - 6 * sixes) % 5 == 0
        ]
        assert Room().sizes(heads) == max(fitting, key=len, default=[])


@pytest.mark.parametrize(
    ("room", "heads", "sizes"),
    [
        (Room(table_count=10), 58, [6] * 8 + [5] * 2),
        (Room(table_count=10), 61, []),
        (Room(smallest=4), 19, [5, 5, 5, 4]),
        (Room(largest=7), 13, [7, 6]),
        (Room(2, 9), 3, [3]),
        (Room(2, 9), 9, [5, 4]),
        (Room(2, 9), 22, [6, 6, 5, 5]),
        (Room(2, 9, aim=3), 10, [4, 3, 3]),
        (Room(2, 9, table_count=2), 17, [9, 8]),
        (Room(2, 4), 10, [4, 3, 3]),
        (Room(8, 11), 26, [9, 9, 8]),
    ],
)
def test_sizes_follow_the_rules_and_the_venue(room, heads, sizes):
    assert room.sizes(heads) == sizes


def test_ways_out_are_the_fewest():
    ways = {
        heads: (Room().fillers_needed(heads), Room().sitters_needed(heads))
        for heads in (3, 7, 8, 9, 13, 14, 19)
    }

    assert ways == {3: (2, None), 7: (3, 1), 8: (2, 2), 9: (1, 3), 13: (2, 1), 14: (1, 2), 19: (1, 1)}
    assert (Room(table_count=2).fillers_needed(14), Room(table_count=2).sitters_needed(14)) == (None, 2)


@pytest.mark.parametrize("heads", [0, 4, 7, 8, 9, 13, 14, 19])
def test_draw_refuses_a_head_count_that_does_not_split(heads):
    with pytest.raises(ValueError, match=f"^{heads} players do not split"):
        draw_round(range(heads), [], seed=1)


def test_draw_refuses_a_player_listed_twice():
    with pytest.raises(ValueError, match="twice"):
        draw_round("abcda", [], seed=1)


@pytest.mark.parametrize("heads", [25, 36, 47, 60, 120, 300])
def test_three_rounds_have_no_repeat(heads):
    clubs = {player: player % 7 for player in range(heads)}
    evenings = [evening(heads, seed) for seed in range(10)]
    evenings.append(evening(heads, 1, clubs=clubs, scorekeepers=range(0, heads, 3)))

    assert {max(meetings(rounds).values()) for rounds in evenings} == {1}


def test_three_rounds_at_six_full_tables_have_no_repeat():
    assert max(meetings(evening(36, 1, room=Room(table_count=6))).values()) == 1


def test_repeats_are_the_fewest_where_some_must_be():
    first, second = evening(15, 1, rounds=2)

    # Five from three old tables meet again at least as 2 + 2 + 1.
    assert repeat_meetings(second, [first]) == 3 * 2


def test_clubmates_are_spread_as_evenly_as_can_be():
    clubs = {player: "big" if player < 12 else player // 4 for player in range(50)}

    tables = draw_round(range(50), [], seed=1, clubs=clubs)

    assert [clubs[a] for a, b in meetings([tables]) if clubs[a] == clubs[b]] == ["big", "big"]


def test_fewest_repeats_come_before_clubmates():
    rows = [list(range(first, first + 5)) for first in range(0, 25, 5)]
    columns = [list(column) for column in zip(*rows, strict=True)]

    tables = draw_round(range(25), [rows, columns], seed=1, clubs={p: p < 10 for p in range(25)})

    assert repeat_meetings(tables, [rows, columns]) == 0


def test_larger_tables_are_shared_out_evenly():
    rounds = evening(62, 1)

    at_six = Counter(player for tables in rounds for table in tables if len(table) == 6 for player in table)

    assert list(at_six.values()) == [1] * 36


def test_fixed_players_stay_together_though_they_meet_again():
    rounds = evening(30, 1, fixed={0: 5, 1: 5})

    assert [{0, 1} <= set(tables[5]) for tables in rounds] == [True] * 3
    assert {pair: times for pair, times in meetings(rounds).items() if times > 1} == {(0, 1): 3}


def test_six_fixed_players_get_the_table_of_six():
    tables = draw_round(range(16), [], seed=1, fixed=dict.fromkeys(range(6), 2))

    assert sorted(tables[2]) == list(range(6))


@pytest.mark.parametrize("fixed", [dict.fromkeys(range(6), 0), {0: 2}])
def test_fixed_tables_that_cannot_be_are_refused(fixed):
    with pytest.raises(FixedTablesError):
        draw_round(range(10), [], seed=1, fixed=fixed)


@settings(max_examples=15)
@given(
    heads=st.integers(20, 45),
    keepers=st.sets(st.integers(0, 19), max_size=12),
    fixed=st.dictionaries(st.integers(0, 19), st.integers(0, 3), max_size=4),
    seed=st.integers(0, 1000),
)
def test_draw_seats_everyone_once_with_fixed_tables_and_scorekeepers(heads, keepers, fixed, seed):
    tables = evening(heads, seed, rounds=2, scorekeepers=keepers, fixed=fixed)[-1]

    assert sorted(player for table in tables for player in table) == list(range(heads))
    assert sorted(map(len, tables), reverse=True) == Room().sizes(heads)
    assert all(player in tables[table] for player, table in fixed.items())
    possible = len({fixed[keeper] for keeper in keepers & set(fixed)}) + len(keepers - set(fixed))
    assert sum(bool(keepers & set(table)) for table in tables) == min(possible, len(tables))


def test_draw_ignores_those_who_have_gone_and_leaves_its_arguments_alone():
    earlier = [[list("abcde"), list("vwxyz")]]
    players = list("abcdefghij")

    tables = draw_round(players, earlier, seed=1)

    assert sorted(len(set(table) & set("abcde")) for table in tables) == [2, 3]
    assert (players, earlier) == (list("abcdefghij"), [[list("abcde"), list("vwxyz")]])


def test_seed_gives_one_draw_in_every_process_without_django():
    script = (
        "import sys; from league.draw import draw_round\n"
        "names = [f'player {n}' for n in range(31)]; rounds = []\n"
        "for _ in range(3): rounds.append(draw_round(names, rounds, seed=int(sys.argv[1]),\n"
        "    clubs={n: n[-1] for n in set(names)}, scorekeepers=set(names[:9])))\n"
        "assert 'django' not in sys.modules; print(rounds)"
    )

    def drawn(seed, hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        root = Path(__file__).parents[2]
        return subprocess.check_output([sys.executable, "-c", script, seed], env=environment, cwd=root)

    assert drawn("7", "1") == drawn("7", "2") != drawn("8", "1")


@pytest.mark.parametrize(
    ("keepers", "fixed", "tables"),
    [
        ("ahn", {}, ["abcde", "fghij", "klmno"]),
        ("adn", {}, ["abcef", "dghij", "klmno"]),
        ("abc", {}, ["adefk", "cghij", "blmno"]),
        ("adn", {"d": 0}, ["bcdef", "aghij", "klmno"]),
    ],
)
def test_seating_by_standing_spreads_the_scorekeepers_by_the_shortest_moves(keepers, fixed, tables):
    assert seat_by_standing("abcdefghijklmno", scorekeepers=keepers, fixed=fixed) == list(map(list, tables))


def test_seating_by_standing_fills_the_tables_in_order():
    assert seat_by_standing("abcdefghijk") == [list("abcdef"), list("ghijk")]
    assert seat_by_standing("abcdefghij", fixed={"j": 0}) == [list("abcdj"), list("efghi")]
