"""The fee, the till, the prize list and the cash sheet."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.actions.match_days.money import copy_money, mark_paid, set_money
from league.basics.amounts import amount_text
from league.basics.refusals import OutOfStep
from league.forms.match_days.money import MoneyForm
from league.models import MatchDay, Player
from league.queries.base.evening import evening_of
from league.queries.match_days.till import earlier_day_with_money, till_of
from league.queries.results.payout import payout_of
from league.views.base.organising import as_id, form_page, refusal_as_message, refusal_on, sent
from league.web.access import actor, day_for_organiser


@form_page
def money(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    earlier = earlier_day_with_money(day)
    if "copy" in request.POST:
        with refusal_as_message(request):
            if earlier is None:
                raise OutOfStep(_("The list has changed in the meantime. Please look at it again."))
            copy_money(source=earlier, day=day, by=actor(request))
        return redirect("money", day.pk)
    context = _account(day)
    form = MoneyForm(sent(request), till=context["till"])
    if request.POST.get("do") == "more":
        form = form.with_more_ranks()
    elif form.is_valid() and not form.is_saving:
        pot, form = form.pot_to_share, form.with_proposal()
        context["proposed_for"] = None if form.errors else pot
    elif form.is_valid():
        with refusal_on(form):
            name = form.cleaned_data["new_category"]
            new_category = (name, form.new_prize) if name else None
            set_money(
                day=day, prizes=form.prizes, new_category=new_category, by=actor(request), **form.fee_settings
            )
            messages.success(request, _("The entry fee and the prizes are saved."))
            return redirect("money", day.pk)
    return render(request, "organiser/match_days/money.html", {**context, "form": form, "earlier": earlier})


@require_safe
@never_cache
def cash_sheet(request: HttpRequest, day_id: int) -> HttpResponse:
    return render(request, "print/cash_sheet.html", _account(day_for_organiser(request, day_id)))


def note_payment(request: HttpRequest, day: MatchDay, player: Player) -> None:
    """The button names what the page showed as paid, and what is paid now: "0:1000"."""
    seen, _colon, cents = request.POST["paid"].partition(":")
    if cents != str(as_id(cents)):
        raise OutOfStep(_("The list has changed in the meantime. Please look at it again."))
    mark_paid(day=day, player=player, cents=int(cents), seen=as_id(seen), by=actor(request))
    done = _("%(name)s has paid %(amount)s.") if int(cents) else _("The payment of %(name)s is taken back.")
    messages.success(request, done % {"name": player, "amount": amount_text(int(cents), day.currency)})


def warn_of_payment(request: HttpRequest, day: MatchDay, player: Player) -> None:
    """After a check-out. Who has had a seat stays listed, and has had their evening for the fee."""
    payer = till_of(day).payers.get(player.pk)
    if payer and not payer.listed:
        stays = _("%(name)s has paid %(amount)s. That stays in the till unless you note it as given back.")
        messages.warning(request, stays % {"name": player, "amount": amount_text(payer.paid, day.currency)})


def _account(day: MatchDay) -> dict[str, Any]:
    evening, till = evening_of(day), till_of(day)
    return {
        "day": day,
        "till": till,
        "payout": payout_of(day, pot=till.pot),
        "unfinished": evening.tables_without_results,
        "provisional": evening.is_provisional,
    }
