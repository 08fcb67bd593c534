"""Three rounds of the draw, beside the best of 1,000 shuffles: `python -m tests.benchmarks.draw`."""

import time
from collections import Counter
from itertools import combinations, islice
from random import Random
from statistics import mean

from league.draw import Room, draw_round, repeat_meetings

HEAD_COUNTS = (25, 36, 47, 60, 120, 300)
SEEDS = range(3)
ROUNDS = 3
CLUBS = 8
SHUFFLES = 1000


def with_all_aims(players, earlier, seed):
    clubs = {player: player % CLUBS for player in players}
    return draw_round(players, earlier, seed=seed, clubs=clubs, scorekeepers=set(players[::3]))


def best_of_shuffles(players, earlier, seed):
    """Has the easier job: it looks at repeat meetings alone."""
    random, sizes = Random(seed), Room().sizes(len(players))
    met = Counter(pair for tables in earlier for table in tables for pair in combinations(sorted(table), 2))

    def shuffled():
        order = iter(random.sample(players, len(players)))
        return [sorted(islice(order, size)) for size in sizes]

    def repeats(tables):
        return sum(met.get(pair, 0) for table in tables for pair in combinations(table, 2))

    return min((shuffled() for _ in range(SHUFFLES if earlier else 1)), key=repeats)


def measure(method, heads):
    """The mean of repeat meetings in an evening, and the seconds of the slowest round."""
    players, evenings, slowest = list(range(heads)), [], 0.0
    for seed in SEEDS:
        earlier, repeats = [], 0
        for number in range(ROUNDS):
            started = time.perf_counter()
            tables = method(players, earlier, seed * ROUNDS + number)
            slowest = max(slowest, time.perf_counter() - started)
            repeats += repeat_meetings(tables, earlier)
            earlier.append(tables)
        evenings.append(repeats)
    return mean(evenings), slowest


def main():
    print(f"Repeat meetings in {ROUNDS} rounds (mean of {len(SEEDS)} seeds), and the slowest round")
    print(f"{'players':>7}  {'the draw':>16}  {'1,000 shuffles':>16}")
    for heads in HEAD_COUNTS:
        figures = (measure(method, heads) for method in (with_all_aims, best_of_shuffles))
        print(f"{heads:>7}", *(f"{repeats:7.1f} {seconds:6.2f} s" for repeats, seconds in figures), sep="  ")


if __name__ == "__main__":
    main()
