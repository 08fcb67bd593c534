"""Takes over a moved match day's fee, payments and prizes.

Both sites may have noted money. What this site noted stays where the file has not heard of it and has nothing
later. In all else the file holds, so nothing is counted twice.
"""

import datetime
from collections.abc import Sequence

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from league.actions.match_days.money import checked_prizes, store_prizes
from league.actions.players.groups import group_named
from league.actions.writing import Actor
from league.basics.change_kinds import ChangeKind
from league.basics.refusals import Refused
from league.files.day_format import MovedDay, MovedPrize
from league.models import Category, FeePayment, MatchDay, Player
from league.rules.prizes import PrizePlan

MONEY = (ChangeKind.SET_FEE, ChangeKind.SET_PRIZES, ChangeKind.MARK_PAID)
# A kind of change, and for a payment whose it is.
Subject = tuple[str, int | None]


def take_over_money(day: MatchDay, moved: MovedDay, players: Sequence[Player], by: Actor) -> None:
    """Before the file's log is added to this site's."""
    own = _noted_here(day, moved, players)
    payers = [player for kind, player in own if kind == ChangeKind.MARK_PAID]
    day.fee_payments.exclude(player__in=payers).delete()
    paid = [
        FeePayment(match_day=day, player=players[one.player], cents=one.cents)
        for one in moved.fee_payments
        if players[one.player].pk not in payers
    ]
    keeps_fee = (ChangeKind.SET_FEE, None) in own
    if day.currency != moved.currency and (paid if keeps_fee else day.fee_payments.exists()):
        mixed = _("The file's entry fees are in %(there)s, and this site's in %(here)s. Change that first.")
        raise Refused(mixed % {"there": moved.currency, "here": day.currency})
    FeePayment.objects.bulk_create(paid)
    if not keeps_fee:
        fee = moved.model_dump(include={"fee_cents", "currency", "club_cents"})
        MatchDay.objects.filter(pk=day.pk).update(**fee)
    if (ChangeKind.SET_PRIZES, None) not in own:
        store_prizes(day, checked_prizes([_plan(prize, by) for prize in moved.prizes], moved.currency))


def _noted_here(day: MatchDay, moved: MovedDay, players: Sequence[Player]) -> set[Subject]:
    entries = [one for one in moved.changes if one.action in MONEY]
    heard = {one.at for one in entries}
    there: dict[Subject, datetime.datetime] = {
        (one.action, None if one.player is None else players[one.player].pk): one.at
        for one in sorted(entries, key=lambda one: one.at)
    }
    log = day.season.changes.filter(action__in=MONEY, after__day=day.pk).order_by("at")
    rows = log.values_list("action", Coalesce("player__merged_into", "player"), "at")
    here = {(action, player): at for action, player, at in rows}
    return {subject for subject, at in here.items() if at not in heard and at >= there.get(subject, at)}


def _plan(prize: MovedPrize, by: Actor) -> PrizePlan:
    category = group_named(Category, name=prize.category, by=by).pk if prize.category else None
    return PrizePlan(prize.rank, category, prize.cents, prize.share, prize.thing)
