"""The fee and the prize list are one form, so that one button saves all that was typed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from league.actions.match_days.money import MOST_PRIZE_RANKS
from league.basics.amounts import Currency, amount_text, read_hundredths, typed_amount
from league.basics.names import MAX_LENGTH
from league.forms.amounts import AmountField
from league.models.money import THING_LENGTH
from league.queries.match_days.till import Till
from league.queries.players.members import categories_by_name
from league.queries.results.payout import prize_title
from league.queries.results.pot import prizes_of
from league.rules.prizes import WHOLE, PrizePlan, propose, worth

MORE_RANKS = 5
NEW = "new"


class PrizeMoneyField(AmountField):
    """Cleans to cents and a share, of which one is 0."""

    # A phone's keypad for numbers has no per cent sign.
    widget = forms.TextInput({"autocomplete": "off", "maxlength": 30})

    def clean(self, value: Any) -> tuple[int, int]:
        number, is_share, rest = (value or "").partition("%")
        if not is_share:
            return super().clean(value), 0
        share = None if rest.strip() else read_hundredths(number)
        if share is None or share > WHOLE:
            raise forms.ValidationError(gettext("Type a share as a number up to 100 with a per cent sign."))
        return 0, share


class PrizeInputs(NamedTuple):
    """`worth` is what a saved share comes to at present."""

    title: str
    money: forms.BoundField
    thing: forms.BoundField
    worth: int | None


class MoneyForm(forms.Form):
    fee = AmountField(label=_("Entry fee"), help_text=_("For each player. Leave it empty if there is none."))
    currency = forms.ChoiceField(label=_("Currency"), choices=Currency.choices)
    club_adds = AmountField(label=_("The club adds"))
    club_keeps = AmountField(label=_("The club keeps"), help_text=_("In all, such as for buying prizes."))
    new_category = forms.CharField(label=_("New category"), max_length=MAX_LENGTH, required=False)
    proposal_pot = AmountField(label=_("For a pot of"), help_text=_("Leave it empty for the present pot."))
    proposal_ranks = forms.IntegerField(
        label=_("Down to rank"), min_value=1, max_value=MOST_PRIZE_RANKS, required=False
    )

    def __init__(self, data: Mapping[str, Any] | None, *, till: Till) -> None:
        day, saved = till.day, prizes_of(till.day)
        is_fresh = not (till.is_used or saved or day.club_cents)
        currency = Currency.CHF if is_fresh and day.season.rules.faces == "swiss" else day.currency
        initial = {
            "fee": day.fee_cents,
            "currency": currency,
            "club_adds": max(day.club_cents, 0),
            "club_keeps": till.kept,
            "proposal_ranks": min(max(len(till.payers) // 6, 3), 10),
        }
        super().__init__(data, initial=initial)
        self.till, self.saved = till, saved
        self.currency_code = (
            data["currency"] if data and data.get("currency") in Currency.values else currency
        )
        self.categories = {one.pk: one.name for one in categories_by_name()}
        shown = [rank for rank in range(1, MOST_PRIZE_RANKS + 1) if f"rank-{rank}-money" in self.data]
        self.rank_count = max([MORE_RANKS, *shown, *(prize.rank or 0 for prize in self.saved)])
        self.targets = [
            *(PrizePlan(rank) for rank in range(1, self.rank_count + 1)),
            *(PrizePlan(category=pk) for pk in self.categories),
            PrizePlan(),
        ]
        for name in (*map(_name, self.targets), NEW):
            self.fields[f"{name}-money"] = PrizeMoneyField(label=_("Amount or share"))
            self.fields[f"{name}-thing"] = forms.CharField(
                label=_("Thing"), max_length=THING_LENGTH, required=False
            )
        for field in self.fields.values():
            if isinstance(field, AmountField):
                field.currency = self.currency_code
        for prize in self.saved:
            share = f"{typed_amount(prize.share)} %" if prize.share else ""
            self.initial[f"{_name(prize)}-money"] = share or prize.cents
            self.initial[f"{_name(prize)}-thing"] = prize.thing

    @property
    def is_saving(self) -> bool:
        """Enter in the proposal's field presses the form's first button, but asks for a proposal."""
        return (
            self.data.get("do") not in ("more", "propose") and not self.data.get("proposal_pot", "").strip()
        )

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if typed.get("club_adds") and typed.get("club_keeps"):
            self.add_error("club_keeps", gettext("The club adds or keeps. Please fill in only one."))
        if not self.errors and self.new_prize != PrizePlan() and not typed["new_category"]:
            self.add_error("new_category", gettext("Please name the category that this prize is for."))
        if not self.errors and self.is_saving:
            self._ask_about_payments()
        return typed

    def _ask_about_payments(self) -> None:
        """Only the organiser knows whether the fee has changed or was mistyped."""
        day, fee = self.till.day, self.cleaned_data["fee"]
        count = sum(one.paid == day.fee_cents for one in self.till.paying)
        other_currency = self.currency_code != day.currency and bool(self.till.paying)
        if not (other_currency or (count and fee != day.fee_cents)):
            return
        facts = {
            "count": count,
            "old": amount_text(day.fee_cents, day.currency),
            "new": amount_text(fee, self.currency_code),
            "till": amount_text(self.till.fees, day.currency),
            "mended": amount_text(self.till.fees + count * (fee - day.fee_cents), self.currency_code),
        }
        choices = {
            "stay": gettext("They paid %(old)s each. The till stays at %(till)s.") % facts,
            "mend": gettext("That was mistyped: they paid %(new)s each. The till is %(mended)s.") % facts,
        }
        if other_currency:
            del choices["stay"]
        label = ngettext(
            "%(count)s player is ticked off with %(old)s. What was paid?",
            "%(count)s players are ticked off with %(old)s. What was paid?",
            count,
        )
        self.fields["payments"] = forms.ChoiceField(
            label=label % facts, choices=choices, widget=forms.RadioSelect, required=False
        )
        if self.data.get("payments") not in choices:
            self.add_error("payments", gettext("Please answer this, and save again."))

    @property
    def fee_settings(self) -> dict[str, Any]:
        typed = self.cleaned_data
        return {
            "fee_cents": typed["fee"],
            "currency": self.currency_code,
            "club_cents": typed["club_adds"] - typed["club_keeps"],
            "mend_payments": "payments" in self.fields and self.data["payments"] == "mend",
        }

    @property
    def prizes(self) -> list[PrizePlan]:
        return [self._typed_prize(_name(target), target) for target in self.targets]

    @property
    def new_prize(self) -> PrizePlan:
        return self._typed_prize(NEW, PrizePlan())

    def _typed_prize(self, name: str, target: PrizePlan) -> PrizePlan:
        cents, share = self.cleaned_data[f"{name}-money"]
        return replace(target, cents=cents, share=share, thing=self.cleaned_data[f"{name}-thing"])

    def with_more_ranks(self) -> "MoneyForm":
        last = f"rank-{min(self.rank_count + MORE_RANKS, MOST_PRIZE_RANKS)}-money"
        return self._with({last: self.data.get(last, "")})

    @property
    def pot_to_share(self) -> int:
        pot: int = self.cleaned_data["proposal_pot"] or self.till.fees + self.fee_settings["club_cents"]
        return pot

    def with_proposal(self) -> "MoneyForm":
        """The ranks get what the other prizes leave. Things stay as they are typed."""
        others = {_name(prize): prize for prize in self.prizes if prize.rank is None} | {NEW: self.new_prize}
        values = worth(self.pot_to_share, others.values())
        amounts = {name: values[prize] for name, prize in others.items()}
        count = self.cleaned_data["proposal_ranks"] or self.initial["proposal_ranks"]
        proposed = propose(self.pot_to_share - sum(amounts.values()), count)
        if not proposed:
            self.add_error("proposal_pot", gettext("Nothing is left for the ranks. Type the pot you expect."))
            return self
        amounts |= {f"rank-{rank}": 0 for rank in range(1, self.rank_count + 1)}
        amounts |= {f"rank-{rank}": cents for rank, cents in enumerate(proposed, 1)}
        typed = {
            f"{name}-money": typed_amount(cents, self.currency_code) if cents else ""
            for name, cents in amounts.items()
        }
        return self._with({**typed, "proposal_pot": "", "do": "propose"})

    def _with(self, typed: Mapping[str, str]) -> "MoneyForm":
        return MoneyForm({**dict(self.data.items()), **typed}, till=self.till)

    @property
    def prize_inputs(self) -> list[PrizeInputs]:
        values = {} if self.is_bound else worth(self.till.pot, self.saved)
        shares = {_name(prize): cents for prize, cents in values.items() if prize.share}
        titles = {
            _name(one): prize_title(one.rank, self.categories.get(one.category or 0)) for one in self.targets
        }
        return [self._inputs(name, title, shares.get(name)) for name, title in titles.items()]

    @property
    def new_inputs(self) -> PrizeInputs:
        return self._inputs(NEW, gettext("New category"), None)

    def _inputs(self, name: str, title: str, cents: int | None) -> PrizeInputs:
        return PrizeInputs(title, self[f"{name}-money"], self[f"{name}-thing"], cents)


def _name(prize: PrizePlan) -> str:
    if prize.is_for_last:
        return "last"
    return f"rank-{prize.rank}" if prize.rank else f"category-{prize.category}"
