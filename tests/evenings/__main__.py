"""Plays seeded evenings on a database of its own: `make evenings ARGS="--seed 1 --count 100"`."""

import argparse
import gc
import logging
import os
import sys

import django
from django.test.utils import setup_databases, setup_test_environment, teardown_databases


def main():
    parser = argparse.ArgumentParser(prog="make evenings", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first evening; the next has the next")
    parser.add_argument("--count", type=int, default=100, help="how many evenings")
    parser.add_argument("--explain", type=int, default=1, help="how many wrong ones to cut to their steps")
    given = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.evenings.running import counts, play_evenings, shortest_story
    from tests.phones.phone import phones_process

    gc.set_threshold(50_000)
    logging.disable(logging.WARNING)
    setup_test_environment(debug=False)
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        with phones_process() as node:
            tally, wrong = play_evenings(range(given.seed, given.seed + given.count), node)
            print(*counts(tally), sep="\n")
            print(f"{given.count} evenings ran, {len(wrong)} went wrong.", *wrong, flush=True)
            for seed in wrong[: given.explain]:
                print(f"\n{shortest_story(seed, node)}", flush=True)
    finally:
        teardown_databases(databases, verbosity=0)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
