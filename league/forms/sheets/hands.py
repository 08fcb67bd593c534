"""The hands of one deal, as a form."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from league.actions.sheets.correcting import Overtaken
from league.basics.refusals import DealRefused, Refused
from league.files.spelling import plain_hand
from league.forms.corrections.changes import ReasonForm
from league.models import Deal, Sheet
from league.queries.corrections.deal_rows import names_by_seat
from league.queries.results.log import logged_entry
from league.queries.sheets.deals import seats_in_deal
from league.queries.sheets.record import Record
from league.rules.hands import SITS_OUT
from league.rules.sheet import UNKNOWN, Entry
from league.wording.hosn import with_hosn_name

LONGEST_HAND = 100
# What is quick to write on paper.
SHORT_FORMS = {"F": "Feuer", "H": "Hosn"}


def typed_hand(text: str) -> str | None:
    """Takes every spelling that a file may have, without the knocker's star."""
    hand = plain_hand(text.replace("*", ""))[0]
    return SHORT_FORMS.get(hand.upper(), hand) or None


def written_hand(stored: str | None) -> str:
    return (stored or "").replace(".5", "½")


def hand_fields(
    sheet: Sheet, names: Mapping[int, str], seats_in: Collection[int], entry: Entry | None
) -> dict[str, forms.Field]:
    """A field for each seat, the knocker, and where that is allowed, who pays. `entry` fills them.

    A game that was entered as its places has a field for each place instead.
    """
    fields: dict[str, forms.Field] = {}
    values = _values_of(entry) if entry else {}
    if entry and entry.places is not None:
        return {
            f"place_{seat}": forms.IntegerField(
                label=name, min_value=1, max_value=len(names), initial=values.get(f"place_{seat}")
            )
            for seat, name in names.items()
        }
    for seat, name in names.items():
        is_in, text = seat in seats_in, values.get(f"hand_{seat}")
        attrs = {"data-hand-seat": seat, "autocomplete": "off", "autocapitalize": "characters"}
        fields[f"hand_{seat}"] = forms.CharField(
            label=name,
            required=False,
            max_length=LONGEST_HAND,
            disabled=not (is_in or text),
            initial=with_hosn_name(text or "", sheet.rules)
            or (SITS_OUT if is_in and entry and entry.payers is None else ""),
            help_text="" if is_in else _("Not in this deal."),
            widget=forms.TextInput(attrs=attrs),
        )
    players = [(str(seat), name) for seat, name in names.items() if not fields[f"hand_{seat}"].disabled]
    needed = _("These rules need the knocker in every deal without Hosn or Feuer.")
    fields["knocker"] = forms.ChoiceField(
        label=_("Who knocked?"),
        required=False,
        help_text=with_hosn_name(needed, sheet.rules) if sheet.rules.needs_knocker else "",
        choices=[("", _("nobody")), *players, (UNKNOWN, _("unknown"))],
        initial=values.get("knocker", ""),
    )
    if sheet.hands_optional or (entry and entry.payers is not None):
        fields["payers"] = forms.MultipleChoiceField(
            label=_("Or, without hands: who pays?"),
            required=False,
            choices=[*players, ("nobody", _("nobody"))],
            initial=values.get("payers"),
            widget=forms.CheckboxSelectMultiple,
        )
    return fields


def _values_of(entry: Entry) -> dict[str, Any]:
    """By the name of the field."""
    if entry.places is not None:
        return {f"place_{seat}": str(place) for seat, place in enumerate(entry.places)}
    return {
        **{f"hand_{seat}": written_hand(text) for seat, text in enumerate(entry.hands)},
        "knocker": "" if entry.knocker is None else str(entry.knocker),
        "payers": [] if entry.payers is None else [*map(str, entry.payers)] or ["nobody"],
    }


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
    def places(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("place_")]

    def clean(self) -> None:
        starred = [field for field in self.hands if "*" in self.cleaned_data.get(field.name, "")]
        if len(starred) > 1:
            self.add_error(starred[1].name, _("Only one player knocks. Leave one *."))
        elif starred:
            self.cleaned_data["knocker"] = starred[0].name.removeprefix("hand_")

    @property
    def entry(self) -> Entry:
        cleaned = self.cleaned_data
        if self.places:
            return Entry.of_places([cleaned[field.name] for field in self.places])
        hands = tuple(typed_hand(cleaned[field.name]) for field in self.hands)
        knocker: Any = int(cleaned["knocker"]) if cleaned["knocker"].isdigit() else cleaned["knocker"] or None
        chosen = cleaned.get("payers")
        return Entry(
            hands, knocker, tuple(int(seat) for seat in chosen if seat.isdigit()) if chosen else None
        )

    def show(self, refusal: Refused) -> None:
        if not isinstance(refusal, DealRefused):
            super().show(refusal)
            return
        prefix = "place" if self.places else "hand"
        for fault, sentence in zip(refusal.faults, refusal.sentences, strict=True):
            field = "knocker" if fault.code.startswith("knocker") else f"{prefix}_{fault.seat}"
            self.add_error(field if field in self.fields else None, sentence)


class DealForm(HandsForm):
    def __init__(self, data: Any, record: Record, deal: Deal, **arguments: Any) -> None:
        """A deal that has left the sheet keeps its fields, so that what was typed for it stays in sight."""
        names = names_by_seat(record, deal.number or 1)
        seats_in = seats_in_deal(record, deal.number) if deal.number else names
        super().__init__(data, hand_fields(record.sheet, names, seats_in, deal.entry), **arguments)
        self.deal = deal

    def catch_up(self, overtaken: Overtaken) -> None:
        """Fields that were left alone follow the other correction, or the next try would take that back."""
        super().catch_up(overtaken)
        own = [change for change in overtaken.changes if change.deal_id == self.deal.pk]
        sides = [side for change in own for side in (change.before, change.after) if side and "hands" in side]
        if not sides:
            return
        data: Any = self.data
        shown, now = (_values_of(logged_entry(side)) for side in (sides[0], sides[-1]))
        for name, value in now.items():
            if name == "payers":
                if data.getlist(name) == shown.get(name):
                    data.setlist(name, value)
            elif value != shown.get(name) and (data.get(name) or SITS_OUT) == (shown.get(name) or SITS_OUT):
                data[name] = value
