"""The hands of one deal, as a form."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from league.actions.refusals import DealRefused, Refused
from league.forms.corrections import ReasonForm
from league.models import Deal, Sheet
from league.queries.deal_rows import names_by_seat
from league.queries.deals import seats_in_deal
from league.queries.sheets import Record
from league.rules.hands import SITS_OUT
from league.rules.sheet import UNKNOWN, Entry
from league.wording import fault_sentence


def hand_fields(
    sheet: Sheet, names: Mapping[int, str], seats_in: Collection[int], entry: Entry | None
) -> dict[str, forms.Field]:
    """A field for each seat, the knocker, and where that is allowed, who pays. `entry` fills them."""
    fields: dict[str, forms.Field] = {}
    hands = dict(enumerate(entry.hands)) if entry else {}
    for seat, name in names.items():
        is_in, text = seat in seats_in, hands.get(seat)
        attrs = {"data-hand-seat": seat, "autocomplete": "off", "autocapitalize": "characters"}
        fields[f"hand_{seat}"] = forms.CharField(
            label=name,
            required=False,
            max_length=60,
            disabled=not (is_in or text),
            initial=text or (SITS_OUT if is_in and entry and entry.payers is None else ""),
            help_text="" if is_in else _("Not in this deal."),
            widget=forms.TextInput(attrs=attrs),
        )
    players = [(str(seat), name) for seat, name in names.items() if not fields[f"hand_{seat}"].disabled]
    fields["knocker"] = forms.ChoiceField(
        label=_("Who knocked?"),
        required=False,
        choices=[("", _("nobody")), *players, (UNKNOWN, _("unknown"))],
        initial="" if entry is None or entry.knocker is None else str(entry.knocker),
    )
    if sheet.rules.has_tokens and sheet.table_id is None:
        fields["payers"] = forms.MultipleChoiceField(
            label=_("Or, without hands: who pays?"),
            required=False,
            choices=[*players, ("nobody", _("nobody"))],
            initial=None
            if entry is None or entry.payers is None
            else [*map(str, entry.payers)] or ["nobody"],
            widget=forms.CheckboxSelectMultiple,
        )
    return fields


def fields_for(record: Record, deal: Deal) -> dict[str, forms.Field]:
    """A deal that has left the sheet keeps its fields, so that what was typed for it stays in sight."""
    names = names_by_seat(record, deal.number or 1)
    seats_in = seats_in_deal(record, deal.number) if deal.number else names
    return hand_fields(record.sheet, names, seats_in, deal.entry)


class HandsForm(ReasonForm):
    def __init__(self, data: Any, fields: dict[str, forms.Field], **arguments: Any) -> None:
        super().__init__(data, **arguments)
        self.add_first(**fields)
        # What was typed for a seat stays in sight, even if its player has gone out meanwhile.
        for name, field in fields.items():
            field.disabled = field.disabled and not self.data.get(name)

    @property
    def hands(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("hand_")]

    @property
    def entry(self) -> Entry:
        cleaned = self.cleaned_data
        hands = tuple(cleaned[field.name] or None for field in self.hands)
        knocker: Any = int(cleaned["knocker"]) if cleaned["knocker"].isdigit() else cleaned["knocker"] or None
        starred = [seat for seat, text in enumerate(hands) if text and text.endswith("*")]
        if len(starred) == 1:
            knocker, hands = starred[0], tuple(text and text.removesuffix("*") for text in hands)
        chosen = cleaned.get("payers")
        return Entry(
            hands, knocker, tuple(int(seat) for seat in chosen if seat.isdigit()) if chosen else None
        )

    def show(self, refusal: Refused) -> None:
        if not isinstance(refusal, DealRefused):
            super().show(refusal)
            return
        for fault in refusal.faults:
            field = "knocker" if fault.code.startswith("knocker") else f"hand_{fault.seat}"
            self.add_error(field if field in self.fields else None, fault_sentence(fault))
