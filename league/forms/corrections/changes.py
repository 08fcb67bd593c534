"""The forms of corrections. The actions do the checking; these only collect what was typed."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.actions.sheets.correcting import Origin, Overtaken
from league.basics.names import MAX_LENGTH
from league.basics.refusals import Refused
from league.basics.texts import MAX_REASON
from league.forms.names import TypedName
from league.models import Player
from league.queries.corrections.merges import ClubClash, club_clashes
from league.queries.players.roster import Roster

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

    def catch_up(self, overtaken: Overtaken) -> None:
        """The page is about to show these changes, so they do not stop the next try."""
        data: Any = self.data
        self.data = data = data.copy()
        data["seen"] = str(overtaken.changes[-1].revision)


class NoteForm(ReasonForm):
    reason = sentence_field(gettext_lazy("What went wrong"), PUBLIC_REASON)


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
        self, data: Any, seated: Sequence[Player], roster: Roster, is_friendly: bool, **arguments: Any
    ) -> None:
        super().__init__(data, **arguments)
        swap = _("If that is someone on this sheet or at another table of the round, the two change places.")
        self.add_first(
            player=player_field(_("On the sheet by mistake"), seated),
            other=player_field(
                _("Who really played"), [*roster.players, *seated], required=False, help_text=swap
            ),
            new_name=forms.CharField(label=_("Or a new name"), required=False, max_length=MAX_LENGTH),
        )
        self.typed = TypedName(self, "new_name", roster, guest=is_friendly)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["other"]) == bool(self.cleaned_data["new_name"]):
            self.add_error("other", _("Either choose a player or enter a new name."))
        elif isinstance(known := self.typed.meant(), Player):
            self.cleaned_data["other"] = known


class PrivateReasonForm(ReasonForm):
    reason = sentence_field(gettext_lazy("Reason"), gettext_lazy("Only organisers can read this."))


class MergeForm(PrivateReasonForm):
    """Once the other entry is chosen, it asks for the club in each season where the two differ."""

    def __init__(self, data: Any, player: Player, others: Sequence[Player], **arguments: Any) -> None:
        super().__init__(data, **arguments)
        keep = [("this", player.full_name), ("other", _("the other name"))]
        sent = data.get("other") if data else str(self.initial.get("other"))
        other = next((one for one in others if str(one.pk) == sent), None)
        self.clashes = club_clashes(player, other) if other else []
        self.add_first(
            other=player_field(_("The same person is also listed as"), others),
            keep=forms.ChoiceField(
                label=_("Name to keep"), choices=keep, initial="this", widget=forms.RadioSelect
            ),
            **{f"club_{clash.season.pk}": _club_field(clash) for clash in self.clashes},
        )

    @property
    def clubs(self) -> dict[int, int]:
        return {clash.season.pk: self.cleaned_data[f"club_{clash.season.pk}"] for clash in self.clashes}


def _club_field(clash: ClubClash) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Club in %(season)s") % {"season": clash.season},
        help_text=_("The two entries play for different clubs. All their points will count for one."),
        choices=[(club.pk, club.name) for club in clash.clubs],
        coerce=int,
        widget=forms.RadioSelect,
        error_messages={"required": _("Please choose the club.")},
    )


class ObjectionForm(forms.Form):
    note = sentence_field(
        gettext_lazy("What is wrong?"),
        gettext_lazy("Only the organisers can read this. Add your name, so that they can ask you."),
    )


class AnswerForm(forms.Form):
    answer = sentence_field(gettext_lazy("Answer"), PUBLIC_REASON)
