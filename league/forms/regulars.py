from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.basics.amounts import Currency
from league.basics.names import MAX_LENGTH
from league.forms.amounts import AmountField

NAME_ROWS = 8


class RegularsForm(forms.Form):
    name = forms.CharField(label=_("Name of the table"), max_length=MAX_LENGTH)
    stake_cents = AmountField(
        label=_("Stake a game"),
        help_text=_("Leave it empty to play for honour. Everyone puts it in, and the winner takes all."),
    )
    currency = forms.ChoiceField(label=_("Currency"), choices=Currency.choices, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stake = self.fields["stake_cents"]
        if isinstance(stake, AmountField) and self["currency"].value() in Currency.values:
            stake.currency = self["currency"].value()

    def clean_currency(self) -> str:
        return str(self.cleaned_data["currency"] or Currency.EUR)


class FoundingForm(RegularsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for row in range(NAME_ROWS):
            self.fields[f"player{row}"] = forms.CharField(
                label=gettext("Player %(number)s") % {"number": row + 1},
                max_length=MAX_LENGTH,
                required=False,
                widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
            )

    def rows(self) -> list[forms.BoundField]:
        return [self[f"player{row}"] for row in range(NAME_ROWS)]

    def clean(self) -> dict[str, Any]:
        names = [self.cleaned_data.pop(f"player{row}", "") for row in range(NAME_ROWS)]
        return self.cleaned_data | {"players": list(filter(None, names))}


class FirstGameForm(RegularsForm):
    played_for_stake = forms.BooleanField(
        label=_("What has been played so far was for this stake too"), required=False
    )
