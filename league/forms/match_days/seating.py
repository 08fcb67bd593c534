"""The forms that change who sits at a table."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.basics.names import MAX_LENGTH, same_key
from league.forms.match_days.check_in import with_club
from league.models import Player
from league.queries.match_days.seating import TableSeating
from league.queries.players.name_matches import NameFinder, Newcomer
from league.queries.players.pasted_names import MOST_CANDIDATES


def from_deal_field() -> forms.IntegerField:
    return forms.IntegerField(
        label=gettext_lazy("From deal"),
        help_text=gettext_lazy("Leave empty for the next one."),
        required=False,
    )


class ArrivalForm(forms.Form):
    """`who` becomes a player, or a newcomer once the organiser has seen that the name is unknown."""

    who = forms.CharField(
        label=gettext_lazy("Who comes?"),
        max_length=MAX_LENGTH + 43,
        widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
    )
    checked = forms.CharField(widget=forms.HiddenInput, required=False)
    from_deal = from_deal_field()

    def __init__(self, data: Any = None, *, finder: NameFinder, **kwargs: Any) -> None:
        super().__init__(data and data.copy(), **kwargs)
        self.finder = finder

    def clean_who(self) -> Player | Newcomer:
        text = self.cleaned_data["who"]
        called = self.finder.called(text)
        exact = [player for player in called if same_key(player.full_name) == same_key(text)]
        if len(called) == 1:
            return called[0]
        if same_key(self["checked"].value() or "") == same_key(text):
            return exact[0] if exact else Newcomer.typed(text)
        self.data[self.add_prefix("checked")] = text  # type: ignore[index]
        names = "; ".join(map(with_club, called or self.finder.candidates(text)[:MOST_CANDIDATES]))
        if exact:
            doubt = _(
                "Several players have this name: %(names)s. Send it again for the one without an addition."
            )
        elif names:
            doubt = _("Is it one of these: %(names)s? Then write that name. For a new player, send it again.")
        else:
            doubt = _("Nobody has this name yet. For a new player, send it again.")
        raise forms.ValidationError(doubt % {"names": names})


class LatecomerForm(ArrivalForm):
    table = forms.Field()
    beyond_limit = forms.BooleanField(
        label=gettext_lazy("Allow more players at the table than the rules do"), required=False
    )
    field_order = ["who", "table"]

    def __init__(self, *args: Any, tables: Sequence[TableSeating], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        label = _("Table %(number)s: %(heads)s players, deal %(deal)s")
        choices = [
            (
                one.number,
                label % {"number": one.number, "heads": len(one.staying), "deal": one.sheet.deal_count + 1},
            )
            for one in tables
        ]
        self.fields["table"] = forms.TypedChoiceField(
            label=_("Table"),
            choices=[("", _("the one that fits best")), *choices],
            coerce=int,
            empty_value=None,
            required=False,
        )


class LeavingForm(forms.Form):
    leaving = forms.Field()
    from_deal = from_deal_field()
    goes_home = forms.BooleanField(
        label=gettext_lazy("Goes home, and is not drawn again"), initial=True, required=False
    )

    def __init__(self, *args: Any, staying: Sequence[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        by_id = {str(player.pk): player for player in staying}
        self.fields["leaving"] = forms.TypedChoiceField(
            label=_("Who leaves?"),
            choices=[("", _("Please choose.")), *by_id.items()],
            coerce=by_id.__getitem__,
            error_messages={"invalid_choice": _("This player is no longer at the table.")},
        )


class SubstituteForm(LeavingForm, ArrivalForm):
    field_order = ["leaving", "goes_home", "who", "from_deal"]
