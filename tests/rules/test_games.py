"""What holds in every game, under any options."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from league.demo.play import simulate_sheet
from league.rules.cards import players_served
from league.rules.options import CHOICES, options_for
from league.rules.replay import tally_of
from league.rules.sheet import Setup

FREE_OPTIONS = sorted(CHOICES.keys() - {"scoring", "min_players", "max_players", "deals", "place_points"})
house_rules = st.fixed_dictionaries({name: st.sampled_from(CHOICES[name]) for name in FREE_OPTIONS})
nerves = st.lists(st.integers(30, 60), min_size=2, max_size=9)
seeds = st.integers(0, 2**32).map(Random)


@given(house_rules, nerves, seeds)
def test_token_game_ends_with_one_player_in_and_tokens_never_rise(changes, nerves, random):
    options = options_for("hosn-obe", changes)
    nerves = nerves[: options.max_players]
    count = len(nerves)
    tally = tally_of(Setup.for_seats(options, count))
    before = tally.result()
    for entry in simulate_sheet(options, nerves, random):
        assert tally.check(entry) == []
        assert before.seats[before.dealer].status != "out"
        tally.play(entry)
        after = tally.result()
        for seat, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
            assert now.tokens == max(was.tokens - (seat in after.deals[-1].paid), 0)
            assert was.status != "out" or now.status == "out"
        before = after

    [winner] = [seat for seat in before.seats if seat.status != "out"]
    assert [stint for stint, one in enumerate(before.stints) if one.place == 1] == [winner.stint]
    # Each pair of players shares out one point.
    games = [stint.games[0] for stint in before.stints]
    assert sum(game.halves - game.bonus_halves for game in games) == count * (count - 1)


@given(house_rules, nerves, seeds, st.integers(1, 12))
def test_points_sheet_adds_up_its_hands_and_bonuses(changes, nerves, random, deals):
    options = options_for("bezirkswertung", {**changes, "deals": deals})
    nerves = nerves[: players_served(options.deck)]
    result = tally_of(Setup.for_seats(options, len(nerves)), simulate_sheet(options, nerves, random)).result()
    assert [deal.dealer for deal in result.deals] == [number % len(nerves) for number in range(deals)]
    for seat, stint in enumerate(result.stints):
        bonuses = sum(deal.bonus_halves for deal in result.deals if deal.entry.knocker == seat)
        assert stint.halves == sum(deal.hands[seat].halves for deal in result.deals) + bonuses
