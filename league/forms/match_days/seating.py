"""The forms that change who sits at a table."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.forms.names import MAX_TYPED, TypedName
from league.models import Player
from league.queries.match_days.seating import TableSeating
from league.queries.players.name_matches import Newcomer
from league.queries.players.roster import Roster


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
        max_length=MAX_TYPED,
        widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
    )
    from_deal = from_deal_field()

    def __init__(self, data: Any = None, *, roster: Roster, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.typed = TypedName(self, "who", roster, confirm_new=True, picked=self.initial.get("who"))

    def clean_who(self) -> Player | Newcomer | None:
        return self.typed.meant()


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
