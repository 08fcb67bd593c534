"""Plays many evenings, and reports on them."""

from collections import Counter
from itertools import groupby

from tests.evenings.evening import Evening, steps_for
from tests.evenings.shrinking import shortest
from tests.evenings.steps import STEPS


def shortest_story(seed, node):
    steps = shortest(steps_for(seed), lambda fewer: Evening(seed, node).play(fewer).fault)
    evening = Evening(seed, node).play(steps)
    answers = "as preselected" if evening.hasty else "truthful"
    title = f"Seed {seed} ({evening.kind}, {answers}) goes wrong in {len(steps)} steps:"
    return "\n".join([title, *(f"  {line}" for line in evening.story), str(evening.fault)])


def play_evenings(seeds, node):
    """Returns how often each thing happened, and the seeds that went wrong."""
    tally, wrong = Counter({("Steps", name): 0 for name in STEPS}), []
    for seed in seeds:
        evening = Evening(seed, node).play(steps_for(seed))
        tally.update(evening.tally)
        if evening.fault:
            wrong.append(seed)
            print(f"Seed {seed} goes wrong: {evening.fault.splitlines()[-1]}", flush=True)
    return tally, wrong


def counts(tally):
    for heading, entries in groupby(sorted(tally.items()), lambda entry: entry[0][0]):
        yield heading
        yield from (f"{count:8}  {what}" for (_heading, what), count in entries)
