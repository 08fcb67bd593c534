from typing import Any

from django import forms

from league.basics.amounts import Currency, read_amount, typed_amount
from league.basics.refusals import Refused


class AmountField(forms.Field):
    """Cleans to cents, and to 0 if it is left empty."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "maxlength": 30})

    def __init__(self, *, currency: str = Currency.EUR, required: bool = False, **kwargs: Any) -> None:
        super().__init__(required=required, **kwargs)
        self.currency = currency

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int):
            return typed_amount(value, self.currency) if value else ""
        return value

    def to_python(self, value: Any) -> int | None:
        text = (value or "").strip()
        try:
            return read_amount(text, self.currency) if text else (None if self.required else 0)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
