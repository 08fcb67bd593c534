"""Plays a list of steps, in the model and in the product, and compares the two."""

import random
import traceback
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from tests.evenings import model
from tests.evenings.browser import Wrong
from tests.evenings.cast import cast
from tests.evenings.organiser import Organiser
from tests.evenings.site import FreshSite
from tests.evenings.steps import STEPS, names, rounds

KINDS = ("points", "points", "points", "tokens", "tokens", "friendly")


class Step(NamedTuple):
    """`luck` settles its table and its details, so that it stays the same when other steps are left out."""

    name: str
    luck: int


def steps_for(seed):
    """Each evening has its own mix, because a fault often needs much of one mishap and none of another."""
    dice = random.Random(f"steps {seed}")
    weights = [step.weight * (1 if step.is_usual else dice.choice((0, 1, 3))) for step in STEPS.values()]
    return [Step(name, dice.randrange(10**6)) for name in dice.choices(list(STEPS), weights, k=24)]


class Evening:
    """`tables` are those of the round in play. `here` are the people who have come and not gone home."""

    def __init__(self, seed, node):
        self.dice, self.node = random.Random(seed), node
        self.kind, self.hasty = self.dice.choice(KINDS), self.dice.random() < 0.4
        self.has_tokens, self.by_payers = self.kind != "points", self.kind == "friendly"
        self.is_tournament = self.kind != "friendly" and seed % 3 == 0
        self.people, self.here, self.tables, self.earlier_tables = cast(self.dice), [], [], []
        self.tally, self.story, self.round, self.backup, self.fault = Counter(), [], None, None, None
        self.seated = set()

    def play(self, steps):
        """Afterwards `fault` says what went wrong, if anything did."""
        try:
            self._play(steps)
        except Wrong as wrong:
            self.fault = str(wrong)
        except Exception:
            self.fault = traceback.format_exc()
        return self

    def _play(self, steps):
        self.site = FreshSite(self.people, self.has_tokens, self.is_tournament)
        self.sign_in()
        rounds.begin(self)
        with suppress(rounds.StillAsking):
            self._take(steps)
            self.story.append("The evening ends.")
            rounds.finish(self, self.dice)
        names.merge_all(self)
        self._compare()

    def _take(self, steps):
        for name, luck in steps:
            step, dice = STEPS[name], random.Random(luck)
            if self.kind not in step.kinds:
                continue
            told = len(self.story)
            self.story.append(f"{name} …")
            if sentence := step.take(self, dice.choice(self.tables), dice):
                self.story[told] = f"{name}: {sentence}"
                self.tally["Steps", name] += 1
            else:
                del self.story[told]

    def sign_in(self):
        self.organiser = Organiser(self.site.admin, self.hasty, self.tally)

    def _compare(self):
        """Only the players of a table whose phone is still asking are let off."""
        tables = [*self.earlier_tables, *self.tables]
        asking = [table for table in tables if table.open_questions]
        let_off = {str(person) for table in asking for person, _games, _points in table.real.results()}
        real = model.totals(result for table in tables for result in table.real.results())
        expected = {str(person): total for person, total in real.items()}
        rows = self.site.state_of(tables[0].sheet)["stints"] if self.by_payers else self.site.standings()
        shown = {row["name"]: (row["games"], row["points"]) for row in rows if row["games"] or row["points"]}
        faults = [fault for table in tables if table not in asking for fault in self._misplaced(table)]
        faults += [
            f"{name} has (games, points) {shown.get(name)}, but played {expected.get(name)}."
            for name in sorted((expected.keys() | shown.keys()) - let_off)
            if shown.get(name) != expected.get(name)
        ]
        if faults:
            raise Wrong("\n".join(faults))
        questions = sorted({kind for table in asking for kind in table.open_questions})
        self.tally["Endings", f"still asking: {', '.join(questions)}" if asking else "exact"] += 1
        kind = f"{self.kind} tournament" if self.is_tournament else self.kind
        self.tally["Evenings", f"{kind}, {'as preselected' if self.hasty else 'truthful'}"] += 1

    def _misplaced(self, table):
        """Sums forgive a wrong order, but a season's limit of games does not."""
        if table.has_totals:
            return
        stored, real = self.site.state_of(table.sheet)["deals"], table.real.deals
        if len(stored) != len(real) or not all(map(table.shows, stored, real)):
            found = [getattr(table.real_deal(deal), "number", "?") for deal in stored]
            yield f"At {table}, {len(real)} deals were played. Its sheet has these, right or not: {found}."
