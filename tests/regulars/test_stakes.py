from random import Random

import pytest

from league.rules.stakes import Payment, settling, winnings


@pytest.mark.parametrize(
    ("stake", "has_won", "expected"),
    [
        (150, [False, True, False], [-150, 300, -150]),
        (50, [True, False, True, True], [17, -50, 17, 16]),
        (100, [True, True], [0, 0]),
        (0, [True, False], [0, 0]),
    ],
)
def test_winners_share_the_pot_and_odd_cents_go_in_seat_order(stake, has_won, expected):
    assert winnings(stake, has_won) == expected


@pytest.mark.parametrize("seed", range(30))
def test_settling_clears_everyone_in_few_payments_that_may_be_made_in_any_order(seed):
    dice = Random(seed)
    balances = {player: dice.choice([0, 50, dice.randint(-900, 900)]) for player in range(dice.randint(1, 7))}
    balances[7] = -sum(balances.values())
    payments = settling(balances)
    assert len(payments) <= max(sum(map(bool, balances.values())) - 1, 0)

    while payments:
        made: Payment = payments.pop(dice.randrange(len(payments)))
        balances[made.payer] += made.cents
        balances[made.payee] -= made.cents
        assert settling(balances) == payments

    assert set(balances.values()) == {0}
