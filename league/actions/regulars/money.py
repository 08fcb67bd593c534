"""Noting that one of the regulars has paid another, and taking the note back."""

from django.utils.translation import gettext as _

from league.actions.writing import Actor, writing
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import OutOfStep
from league.models import Season, Settlement
from league.queries.regulars.games import read_regulars_again, settlements_of
from league.queries.regulars.tally import balances, tally_of
from league.rules.stakes import Payment, settling


def settle(*, regulars: Season, payment: Payment, by: Actor) -> None:
    """Only a payment that is proposed just now, so that no second tap or second phone doubles it."""
    with writing(by, within=regulars) as write:
        regulars = read_regulars_again(regulars)
        if payment not in settling(balances(regulars, tally_of(regulars))):
            raise OutOfStep(
                _("This payment is no longer open. It was just noted, or the balances have changed.")
            )
        payer, payee = (regulars.memberships.get(player=player) for player in payment[:2])
        settlement = Settlement.objects.create(payer=payer, payee=payee, cents=payment.cents)
        write.log(ChangeKind.SETTLE, season=regulars, after={"settlement": settlement.pk})


def take_back_settlement(*, regulars: Season, settlement_id: int, by: Actor) -> None:
    with writing(by, within=regulars) as write:
        if not settlements_of(regulars).filter(pk=settlement_id).update(taken_back=True):
            raise OutOfStep(
                _("This was just done or changed, perhaps in another window. Please check first.")
            )
        write.log(ChangeKind.TAKE_BACK_SETTLEMENT, season=regulars, before={"settlement": settlement_id})
