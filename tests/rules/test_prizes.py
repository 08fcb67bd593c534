import random
from fractions import Fraction
from math import floor

import pytest

from league.rules.prizes import WHOLE, Field, PrizePlan, pay_out, propose
from league.rules.ranking import places

WOMEN = 7


def field(*ranks, women=(), gone=()):
    """The players are numbered from 1."""
    by_player = dict(enumerate(ranks, 1))
    return Field(by_player, {WOMEN: women}, set(by_player) - set(gone))


def paid(payout):
    return [(award.winners, award.cents_each) for award in payout.awards]


def test_shares_are_of_what_the_amounts_leave_and_the_rest_stays():
    prizes = [PrizePlan(1, share=5000), PrizePlan(2, share=3333), PrizePlan(cents=1000)]

    payout = pay_out(110_01, prizes, field(1, 2, 3))

    assert (paid(payout), payout.rest) == ([([1], 50_00), ([2], 33_33), ([3], 10_00)], 16_68)


def test_tied_players_share_the_places_that_they_cover_even_past_the_last_prize():
    prizes = [PrizePlan(1, cents=5000), PrizePlan(2, cents=3000), PrizePlan(3, cents=2000)]

    payout = pay_out(100_00, prizes, field(1, 2, 2, 2, 5))

    assert (paid(payout), payout.rest) == ([([1], 50_00), ([2, 3, 4], 16_66)], 2)


def test_one_player_may_win_several_and_the_last_has_stayed():
    prizes = [PrizePlan(1, cents=500), PrizePlan(category=WOMEN, cents=300), PrizePlan(cents=101)]

    payout = pay_out(901, prizes, field(1, 2, 2, 4, women={1, 4}, gone={4}))

    assert (paid(payout), payout.rest) == ([([1], 500), ([1], 300), ([2, 3], 50)], 1)


def test_a_thing_is_unsettled_only_where_it_is_tied():
    prizes = [PrizePlan(1, thing="Schinken"), PrizePlan(3, thing="Wein"), PrizePlan(4, cents=100)]

    awards = pay_out(100, prizes, field(1, 2, 2, 4, 4)).awards

    assert [award.is_unsettled for award in awards] == [False, True, False]


def test_a_prize_that_nobody_wins_stays_in_the_pot():
    prizes = [PrizePlan(3, cents=500), PrizePlan(category=WOMEN, cents=300)]

    assert pay_out(800, prizes, field(1, 2)) == ([], prizes, 800)


def test_amounts_beyond_the_pot_leave_nothing_for_shares_and_a_negative_rest():
    payout = pay_out(4000, [PrizePlan(1, cents=5000), PrizePlan(2, share=WHOLE)], field(1, 2))

    assert (paid(payout), payout.rest) == ([([1], 5000), ([2], 0)], -1000)


def any_prizes(chance):
    targets = [{"rank": rank} for rank in range(1, 13)] + [{"category": WOMEN}, {}]
    prizes, shares_left = [], WHOLE
    for target in targets:
        share = chance.randint(0, shares_left)
        money = chance.choice([None, {"cents": chance.randint(1, 9000)}, {"share": share}, {"thing": "Wein"}])
        if money:
            shares_left -= money.get("share", 0)
            prizes.append(PrizePlan(**target, **money))
    return prizes


def recount(pot, prizes, entrants):
    """Each player's money by the sentences of the rules, and what is not given out, counted on its own."""
    left = pot - sum(prize.cents for prize in prizes)
    worth = {prize: prize.cents + floor(max(left, 0) * Fraction(prize.share, WHOLE)) for prize in prizes}
    rest, ranks = pot - sum(worth.values()), entrants.ranks
    pools = []
    for rank in set(ranks.values()):
        tied = [player for player in ranks if ranks[player] == rank]
        pools.append((tied, [prize for prize in prizes if prize.rank in range(rank, rank + len(tied))]))
    for group, category, pick in ((entrants.categories[WOMEN], WOMEN, min), (entrants.stayed, None, max)):
        tied = [player for player in group if ranks[player] == pick(ranks[other] for other in group)]
        pools.append((tied, [prize for prize in prizes if (prize.rank, prize.category) == (None, category)]))
    money = dict.fromkeys(ranks, 0)
    for tied, covered in (pool for pool in pools if pool[0]):
        each, odd = divmod(sum(worth.pop(prize) for prize in covered), len(tied))
        rest += odd
        for player in tied:
            money[player] += each
    return money, rest + sum(worth.values())


def test_any_prize_list_adds_up_to_the_cent():
    chance = random.Random(31)
    for _ in range(1500):
        ranks = places([chance.randint(0, 9) for _ in range(chance.randint(0, 15))])
        some = [{n for n in range(1, len(ranks) + 1) if chance.random() < 0.3} for _ in range(2)]
        entrants, prizes = field(*ranks, women=some[0], gone=some[1]), any_prizes(chance)
        pot = chance.randint(-1000, 60_000)

        payout = pay_out(pot, prizes, entrants)

        money = {
            player: sum(award.cents_each for award in payout.awards if player in award.winners)
            for player in entrants.ranks
        }
        assert (money, payout.rest) == recount(pot, prizes, entrants)
        assert sum(money.values()) + payout.rest == pot
        assert payout.rest >= 0 or sum(prize.cents for prize in prizes) > pot


@pytest.mark.parametrize(
    ("pot", "count", "amounts"),
    [(300_00, 3, [150_00, 90_00, 60_00]), (77_50, 3, [39_50, 22_00, 16_00]), (0, 3, []), (2, 3, [1, 1])],
)
def test_a_proposal_has_round_amounts(pot, count, amounts):
    assert propose(pot, count) == amounts


def test_any_proposal_uses_up_the_pot_and_never_rises():
    chance = random.Random(32)
    for _ in range(1500):
        pot, count = chance.randint(1, 10 ** chance.randint(1, 7)), chance.randint(1, 40)

        amounts = propose(pot, count)

        assert sum(amounts) == pot
        assert amounts == sorted(amounts, reverse=True)
        assert len(amounts) == count or pot < 10_00
