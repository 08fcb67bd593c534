"""The forms of corrections. The actions do the checking; these only collect what was typed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.actions.correcting import Origin
from league.actions.refusals import DealRefused, Refused
from league.actions.texts import MAX_REASON
from league.models import Player, Sheet
from league.names import MAX_LENGTH
from league.rules.hands import SITS_OUT
from league.rules.sheet import UNKNOWN, Entry
from league.wording import fault_sentence

PUBLIC_REASON = gettext_lazy(
    "Everyone who can see the sheet can read this. Leave out names and anything private."
)


def sentence_field(label: Any, help_text: Any) -> forms.CharField:
    widget = forms.Textarea(attrs={"rows": 2})
    return forms.CharField(label=label, help_text=help_text, max_length=MAX_REASON, widget=widget)


class ReasonForm(forms.Form):
    """`seen` is the revision that the page showed, and `save_id` tells a preview that is saved twice."""

    reason = sentence_field(gettext_lazy("Reason"), PUBLIC_REASON)
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**62)
    save_id = forms.UUIDField(widget=forms.HiddenInput, required=False)

    def add_first(self, **fields: forms.Field) -> None:
        self.fields = {**fields, **self.fields}

    @property
    def origin(self) -> Origin:
        return Origin(self.cleaned_data["seen"], str(self.cleaned_data["save_id"] or ""))

    def common(self) -> dict[str, Any]:
        """The arguments that every correction takes."""
        return {"reason": self.cleaned_data["reason"], "origin": self.origin}

    def show(self, refusal: Refused) -> None:
        self.add_error(None, str(refusal))


class NoteForm(ReasonForm):
    reason = sentence_field(gettext_lazy("What went wrong"), PUBLIC_REASON)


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


def entry_from(cleaned: Mapping[str, Any]) -> Entry:
    hands = tuple(text or None for name, text in cleaned.items() if name.startswith("hand_"))
    knocker: Any = int(cleaned["knocker"]) if cleaned["knocker"].isdigit() else cleaned["knocker"] or None
    starred = [seat for seat, text in enumerate(hands) if text and text.endswith("*")]
    if len(starred) == 1:
        knocker, hands = starred[0], tuple(text and text.removesuffix("*") for text in hands)
    chosen = cleaned.get("payers")
    payers = tuple(int(seat) for seat in chosen if seat.isdigit()) if chosen else None
    return Entry(hands, knocker, payers)


def show_at_seats(form: forms.BaseForm, refusal: Refused) -> None:
    if not isinstance(refusal, DealRefused):
        form.add_error(None, str(refusal))
        return
    for fault in refusal.faults:
        field = "knocker" if fault.code.startswith("knocker") else f"hand_{fault.seat}"
        form.add_error(field if field in form.fields else None, fault_sentence(fault))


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
        return entry_from(self.cleaned_data)

    def show(self, refusal: Refused) -> None:
        show_at_seats(self, refusal)


class MoveForm(ReasonForm):
    def __init__(self, data: Any, seats: Sequence[tuple[int, str]], **arguments: Any) -> None:
        super().__init__(data, **arguments)
        choices = [("", "–"), *seats]
        self.add_first(
            seat=forms.TypedChoiceField(label=_("The hand was entered for"), choices=choices, coerce=int),
            to_seat=forms.TypedChoiceField(label=_("But it belongs to"), choices=choices, coerce=int),
        )


def player_field(label: str, players: Sequence[Player], **arguments: Any) -> forms.TypedChoiceField:
    by_id = {str(player.pk): player for player in players}
    choices = [("", "–"), *((pk, player.full_name) for pk, player in by_id.items())]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=by_id.get, **arguments)


class ReplaceForm(ReasonForm):
    def __init__(
        self, data: Any, seated: Sequence[Player], others: Sequence[Player], **arguments: Any
    ) -> None:
        super().__init__(data, **arguments)
        swap = _("If that is someone on this sheet or at another table of the round, the two change places.")
        self.add_first(
            player=player_field(_("On the sheet by mistake"), seated),
            other=player_field(_("Who really played"), others, required=False, help_text=swap),
            new_name=forms.CharField(label=_("Or a new name"), required=False, max_length=MAX_LENGTH),
        )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["other"]) == bool(self.cleaned_data["new_name"]):
            self.add_error("other", _("Either choose a player or enter a new name."))


class PrivateReasonForm(ReasonForm):
    reason = sentence_field(gettext_lazy("Reason"), gettext_lazy("Only organisers can read this."))


class MergeForm(PrivateReasonForm):
    def __init__(self, data: Any, player: Player, others: Sequence[Player], **arguments: Any) -> None:
        super().__init__(data, **arguments)
        keep = [("this", player.full_name), ("other", _("the other name"))]
        self.add_first(
            other=player_field(_("The same person is also listed as"), others),
            keep=forms.ChoiceField(
                label=_("Name to keep"), choices=keep, initial="this", widget=forms.RadioSelect
            ),
        )


class ObjectionForm(forms.Form):
    note = sentence_field(
        gettext_lazy("What is wrong?"),
        gettext_lazy("Only the organisers can read this. Add your name, so that they can ask you."),
    )


class AnswerForm(forms.Form):
    answer = sentence_field(gettext_lazy("Answer"), PUBLIC_REASON)
