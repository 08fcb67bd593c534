"""The fee, who has paid it, and the prize list. The site keeps the account and takes no payment."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from league.actions.match_days.days import open_day
from league.actions.players.groups import group_named
from league.actions.writing import Actor, writing
from league.basics.amounts import Currency, amount_text, checked_amount, typed_amount
from league.basics.change_kinds import ChangeKind
from league.basics.fields import set_fields
from league.basics.refusals import OutOfStep, Refused
from league.basics.texts import checked_text
from league.models import Category, FeePayment, MatchDay, Player, Prize
from league.models.money import THING_LENGTH
from league.queries.results.pot import paid_by_player, prizes_of
from league.rules.prizes import WHOLE, PrizePlan

MOST_PRIZE_RANKS = 200


def set_fee(
    *,
    day: MatchDay,
    fee_cents: int,
    currency: str | None = None,
    club_cents: int | None = None,
    mend_payments: bool = False,
    by: Actor,
) -> MatchDay:
    """What has been paid stays as it is, unless `mend_payments` says that the old fee was a typing mistake.

    Then all who are noted with the old fee have paid the new one.
    """
    with writing(by) as write:
        day = open_day(day)
        currency = currency or day.currency
        club_cents = day.club_cents if club_cents is None else club_cents
        if currency not in Currency.values:
            raise Refused(_("Please choose euros or Swiss francs."))
        for cents in (fee_cents, abs(club_cents)):
            checked_amount(cents, currency)
        before = {"fee_cents": day.fee_cents, "currency": day.currency, "club_cents": day.club_cents}
        after = {"fee_cents": fee_cents, "currency": currency, "club_cents": club_cents}
        if after == before:
            return day
        write.require_seen(ChangeKind.SET_FEE, season=day.season, after__day=day.pk)
        paid = paid_by_player(day)
        if paid and currency != day.currency and not mend_payments:
            raise Refused(_("Fees have been paid in %(currency)s already.") % {"currency": day.currency})
        set_fields(day, **after)
        day.save()
        write.log(ChangeKind.SET_FEE, season=day.season, before=before, after={"day": day.pk, **after})
        if mend_payments:
            for player in Player.objects.filter(pk__in=paid):
                if paid[player.pk] == before["fee_cents"]:
                    mark_paid(day=day, player=player, cents=fee_cents, by=write.by)
        return day


def mark_paid(*, day: MatchDay, player: Player, cents: int, seen: int | None = None, by: Actor) -> None:
    """The player has now paid `cents` in all: the fee, or nothing. `seen` is what the page showed as paid."""
    with writing(by) as write:
        day = open_day(day)
        paid = paid_by_player(day).get(player.pk, 0)
        if not (paid or day.attendances.filter(player=player).exists()) and (
            cents or Player.objects.filter(pk=player.pk).exclude(merged_into=None).exists()
        ):
            raise OutOfStep(_("The list has changed in the meantime. Please look at it again."))
        if paid == cents:
            return
        if seen not in (None, paid):
            raise OutOfStep(_("The list has changed in the meantime. Please look at it again."))
        if cents not in (0, day.fee_cents):
            changed = _("Not noted for %(name)s, because the fee is now %(fee)s.")
            raise OutOfStep(changed % {"name": player, "fee": amount_text(day.fee_cents, day.currency)})
        day.fee_payments.filter(player=player).delete()
        if cents:
            FeePayment.objects.create(match_day=day, player=player, cents=cents)
        write.log(
            ChangeKind.MARK_PAID,
            season=day.season,
            player=player,
            before={"paid_cents": paid, "currency": day.currency},
            after={"day": day.pk, "paid_cents": cents, "currency": day.currency},
        )


def set_prizes(*, day: MatchDay, prizes: Sequence[PrizePlan], by: Actor) -> None:
    """Replaces the list. It may exceed the pot, because it is often made before anyone has paid."""
    with writing(by) as write:
        day = open_day(day)
        prizes = checked_prizes(prizes, day.currency)
        categories = {prize.category for prize in prizes if prize.category is not None}
        if Category.objects.filter(pk__in=categories).count() < len(categories):
            raise OutOfStep(_("The list has changed in the meantime. Please look at it again."))
        if set(prizes_of(day)) == set(prizes):
            return
        write.require_seen(ChangeKind.SET_PRIZES, season=day.season, after__day=day.pk)
        before = _logged_prizes(day)
        store_prizes(day, prizes)
        after = {"day": day.pk, **_logged_prizes(day)}
        write.log(ChangeKind.SET_PRIZES, season=day.season, before=before, after=after)


def store_prizes(day: MatchDay, prizes: Sequence[PrizePlan]) -> None:
    day.prizes.all().delete()
    for fields in map(asdict, prizes):
        Prize.objects.create(match_day=day, category_id=fields.pop("category"), **fields)


def _logged_prizes(day: MatchDay) -> dict[str, Any]:
    """A category is named, because the log moves with its match day to sites that have other ids."""
    rows = day.prizes.order_by("pk").values("rank", "cents", "share", "thing", best_in=F("category__name"))
    return {"prizes": list(rows), "currency": day.currency}


def set_money(
    *,
    day: MatchDay,
    prizes: Sequence[PrizePlan],
    new_category: tuple[str, PrizePlan] | None = None,
    by: Actor,
    **fee: Any,
) -> None:
    """`set_fee` and `set_prizes`, both or neither. `new_category` is a name, and the prize for its best."""
    with writing(by):
        set_fee(day=day, by=by, **fee)
        if new_category:
            name, prize = new_category
            prizes = [*prizes, replace(prize, category=group_named(Category, name=name, by=by).pk)]
        set_prizes(day=day, prizes=prizes, by=by)


def copy_money(*, source: MatchDay, day: MatchDay, by: Actor) -> None:
    """The fee, the club's part and the prizes, without anyone's payment."""
    with writing(by):
        source = MatchDay.objects.get(pk=source.pk)
        set_fee(
            day=day, fee_cents=source.fee_cents, currency=source.currency, club_cents=source.club_cents, by=by
        )
        set_prizes(day=day, prizes=prizes_of(source), by=by)


def checked_prizes(prizes: Sequence[PrizePlan], currency: str) -> list[PrizePlan]:
    """Without those that hold nothing."""
    prizes = [replace(prize, thing=checked_text(prize.thing, THING_LENGTH)) for prize in prizes]
    prizes = [prize for prize in prizes if prize.cents or prize.share or prize.thing]
    for prize in prizes:
        checked_amount(prize.cents, currency)
        if prize.rank is not None and (prize.category or not 1 <= prize.rank <= MOST_PRIZE_RANKS):
            wrong = _("A prize goes to a rank from 1 to %(most)s, to a category or to the last.")
            raise Refused(wrong % {"most": MOST_PRIZE_RANKS})
        if prize.share < 0 or (prize.cents and prize.share):
            raise Refused(_("A prize is either an amount or a share of the pot."))
    if len({(prize.rank, prize.category) for prize in prizes}) < len(prizes):
        raise Refused(_("A rank, a category or the last place is on the prize list twice."))
    if (shares := sum(prize.share for prize in prizes)) > WHOLE:
        beyond = _("The shares add up to %(sum)s per cent. More than 100 cannot be given out.")
        raise Refused(beyond % {"sum": typed_amount(shares)})
    return prizes
