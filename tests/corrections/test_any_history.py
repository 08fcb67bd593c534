"""Records, undoes, corrects, reverts and merges at random, and recounts after each step."""

import uuid
from dataclasses import dataclass

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from league.actions.corrections.merging import merge_players
from league.actions.corrections.reverting import revert_change
from league.actions.corrections.sheet_corrections import replace_player, void_sheet
from league.actions.sheets.deal_changes import correct_deal, insert_deal, move_hand, void_deal
from league.actions.sheets.deals import record_deal, undo_deal
from league.actions.sheets.sums import store_sheet
from league.actions.writing import COMMAND, writing
from league.basics.refusals import Refused
from league.models import Change, Player, Stint
from league.queries.results.log import REVERTIBLE
from league.queries.results.standings import season_standings
from league.queries.sheets.deals import seats_in_deal
from league.queries.sheets.record import current_record
from league.queries.sheets.sums import differences
from league.rules.options import options_for
from league.rules.sheet import Entry
from tests.factories import PlayerFactory, SeasonFactory, season_sheet

WHY = {"reason": "Zufall", "by": COMMAND}
DEALS, LIMIT = 4, 5
VALUES = (9, 15, 17, 18, 19, 20, 24, 27, 28, 30)
hands = st.lists(st.sampled_from(VALUES), min_size=3, max_size=3)
picks = st.integers(0, 11)


@dataclass
class Step:
    """A change, with all results as they were before it."""

    change: Change
    before: list


class League(RuleBasedStateMachine):
    """Two points sheets in one season, the first with a substitute, and a token game in another."""

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        three = {"min_players": 3}
        self.season = SeasonFactory(game_limit=LIMIT, options=options_for("bezirkswertung", three).as_json())
        tokens = SeasonFactory(preset="hosn-obe", options=options_for("hosn-obe", {"tokens": 1}).as_json())
        rows = ("20*, 19, 18", "17, 27*, 24", "30, 9, 28*")
        self.sheets = [
            season_sheet(self.season, *rows, players=("Anna", "Bert", "Cilli"), deals=DEALS),
            season_sheet(self.season, *rows, players=("Anni", "Bert", "Dora"), deals=DEALS),
            season_sheet(tokens, *rows[:2], players=("Annerl", "Cilli", "Dora")),
        ]
        with writing(COMMAND) as write:
            first = self.sheets[0]
            first.stints.filter(seat=2).update(last_deal=2)
            Stint.objects.create(sheet=first, seat=2, player=PlayerFactory(name="Emil"), first_deal=3)
            first.season.memberships.create(player=Player.objects.get(name="Emil"))
            first.table.placements.create(round=first.table.round, player=Player.objects.get(name="Emil"))
            store_sheet(write, current_record(first))
        self.read_again()
        self.done = []
        self.last = None
        self.stint_of = {}
        self.log = []
        self.every_hand_stays_in_the_stint_that_played_it()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def read_again(self):
        self.records = [current_record(sheet) for sheet in self.sheets]

    def results(self):
        return [
            (
                record.sheet.voided,
                [(deal.pk, deal.entry) for deal in record.deals],
                [(stint.player_id, stint.span, stint.halves) for stint in record.stints],
            )
            for record in self.records
        ]

    def attempt(self, action, **arguments):
        """A refused action must leave everything as it was."""
        before = self.results()
        try:
            change = action(**arguments)
        except Refused:
            self.read_again()
            assert self.results() == before
            return
        self.read_again()
        self.done.append(action)
        self.last = Step(change, before) if isinstance(change, Change) else None
        self.stored_sums_equal_a_replay()
        self.standings_equal_a_recount_without_the_rules()
        self.every_hand_stays_in_the_stint_that_played_it()
        self.every_player_is_placed_and_enrolled()
        self.the_log_only_grows()

    def pick(self, sheet, position, *, spare=0):
        record = self.records[sheet % len(self.records)]
        return record, position % max(len(record.deals) + spare, 1) + 1

    def entry(self, record, number, values):
        seats = seats_in_deal(record, number)
        texts = tuple(str(value) if seat in seats else None for seat, value in enumerate(values))
        return Entry(texts, seats[sum(values) % len(seats)] if seats else None)

    @rule(sheet=picks, values=hands)
    def record(self, sheet, values):
        record, _ = self.pick(sheet, 0)
        number = len(record.deals) + 1
        deal = {"number": number, "deal_id": str(uuid.uuid4()), "entry": self.entry(record, number, values)}
        self.attempt(record_deal, sheet=record.sheet, **deal, by=COMMAND)

    @rule(sheet=picks)
    def undo(self, sheet):
        record, _ = self.pick(sheet, 0)
        if record.deals:
            self.attempt(undo_deal, sheet=record.sheet, deal_id=record.last_deal_id, by=COMMAND)

    @rule(sheet=picks, position=picks, values=hands, how=st.sampled_from(["correct", "move", "void"]))
    def change_a_deal(self, sheet, position, values, how):
        record, number = self.pick(sheet, position)
        action, arguments = {
            "correct": (correct_deal, {"entry": self.entry(record, number, values)}),
            "move": (move_hand, {"seat": 0, "to_seat": 1 + position % 2}),
            "void": (void_deal, {}),
        }[how]
        if record.deals:
            self.attempt(action, deal=record.deals[number - 1], **arguments, **WHY)

    @rule(sheet=picks, position=picks, values=hands, as_previous=st.booleans())
    def insert(self, sheet, position, values, as_previous):
        record, number = self.pick(sheet, position, spare=1)
        deal = {"number": number, "entry": self.entry(record, number, values)}
        self.attempt(insert_deal, sheet=record.sheet, **deal, seated_as_previous=as_previous, **WHY)

    @rule(sheet=picks, one=picks, other=picks, how=st.sampled_from(["merge", "replace", "void"]))
    def change_who_counts(self, sheet, one, other, how):
        record, _ = self.pick(sheet, 0)
        members = list(Player.objects.members().order_by("name"))
        player, other = record.stints[one % len(record.stints)].player, members[other % len(members)]
        if how == "merge":
            self.attempt(merge_players, duplicate=player, into=other, **WHY)
        elif how == "replace":
            self.attempt(replace_player, sheet=record.sheet, player=player, other=other, **WHY)
        else:
            self.attempt(void_sheet, sheet=record.sheet, **WHY)

    @rule(names=st.permutations(["Anna", "Anni", "Annerl"]))
    def merge_two_spellings(self, names):
        duplicate, into = (Player.objects.get(name=name) for name in names[:2])
        self.attempt(merge_players, duplicate=duplicate, into=into, **WHY)

    @rule(position=picks)
    def revert_any(self, position):
        if changes := list(Change.objects.filter(action__in=REVERTIBLE, reverted_by=None)):
            self.attempt(revert_change, change=changes[position % len(changes)], **WHY)

    @rule()
    def revert_the_last(self):
        if step := self.last:
            self.attempt(revert_change, change=step.change, **WHY)
            assert self.results() == step.before

    def stored_sums_equal_a_replay(self):
        assert differences() == []

    def standings_equal_a_recount_without_the_rules(self):
        games = {}
        for record in self.records[:2]:
            for number, deal in enumerate([] if record.sheet.voided else record.deals[:DEALS], start=1):
                for stint in record.stints:
                    if stint.span.covers(number):
                        points = int(deal.hands[stint.seat]) + (deal.knocker == stint.seat)
                        games.setdefault(stint.player_id, []).append(points)
        rows = [row.score for row in season_standings(self.season, public=True)]
        assert {row.player: (row.games, row.halves) for row in rows if row.games} == {
            player: (len(points[:LIMIT]), 2 * sum(points[:LIMIT])) for player, points in games.items()
        }

    def every_hand_stays_in_the_stint_that_played_it(self):
        for record in self.records:
            for deal in record.deals:
                stints = [stint.pk for stint in record.stints if stint.span.covers(deal.number)]
                assert len(stints) == 3
                assert self.stint_of.setdefault(deal.pk, stints) == stints

    def every_player_is_placed_and_enrolled(self):
        for record in self.records:
            players = {stint.player_id for stint in record.stints}
            assert players <= set(record.sheet.season.memberships.values_list("player", flat=True))
            assert (
                players == set(record.sheet.table.placements.values_list("player", flat=True))
                or record.sheet.voided
            )
            assert not any(stint.player.merged_into_id for stint in record.stints)

    def the_log_only_grows(self):
        log = list(Change.objects.values())
        assert log[: len(self.log)] == self.log
        self.log = log


@pytest.mark.django_db
def test_any_history_matches_a_recount():
    run_state_machine_as_test(League, settings=settings(max_examples=8, stateful_step_count=30))


@pytest.mark.django_db
def test_any_history_has_steps_that_go_through():
    """Refusals are allowed at random, so this shows that the steps are not all refused."""
    league = League()

    league.record(sheet=0, values=[20, 24, 27])
    league.undo(sheet=0)
    league.insert(sheet=0, position=2, values=[9, 15, 17], as_previous=True)
    for how in ("correct", "move", "void"):
        league.change_a_deal(sheet=0, position=1, values=[30, 28, 27], how=how)
    league.revert_the_last()
    league.merge_two_spellings(names=["Anni", "Anna"])
    league.change_who_counts(sheet=1, one=1, other=1, how="replace")
    league.change_who_counts(sheet=1, one=0, other=0, how="void")

    assert league.done == [
        *(record_deal, undo_deal, insert_deal, correct_deal, move_hand, void_deal, revert_change),
        *(merge_players, replace_player, void_sheet),
    ]
