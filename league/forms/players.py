from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.actions.players.details import Details
from league.basics.names import MAX_LENGTH, one_full_stop, same_key
from league.forms.names import with_club
from league.models import Membership, Player
from league.queries.players.members import categories_by_name
from league.queries.players.name_matches import Newcomer
from league.queries.players.roster import MOST_CANDIDATES, Roster


class NameForm(forms.Form):
    """Points out similar names before a duplicate is made. `checked` is the name that this was done for."""

    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_LENGTH)
    addition = forms.CharField(
        label=gettext_lazy("Addition"),
        help_text=gettext_lazy("Only for namesakes: “jun.”, or a village."),
        max_length=40,
        required=False,
    )
    club = forms.CharField(
        label=gettext_lazy("Club"),
        max_length=MAX_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "clubs"}),
    )
    checked = forms.CharField(
        label=gettext_lazy("This is someone else"), widget=forms.HiddenInput, required=False
    )

    def __init__(
        self, data: Any = None, *, roster: Roster, player: Player | None = None, **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        self.roster, self.player, self.similar = roster, player, list[Player]()

    def clean(self) -> dict[str, Any]:
        name = self.cleaned_data.get("name", "")
        if name and same_key(name) != same_key(self.cleaned_data.get("checked", "")):
            self.similar = [one for one in self.roster.similar_to(name) if one != self.player][
                :MOST_CANDIDATES
            ]
        if self.similar:
            # Never ticked beforehand, so that a second tap on the button answers nothing.
            tick = forms.CheckboxInput({"value": name}, check_test=lambda _sent: False)
            self.fields["checked"].widget = tick
            self.order_fields(["checked"])
            warning = _("There are similar names already: %(names)s.")
            names = "; ".join(map(with_club, self.similar))
            raise forms.ValidationError(one_full_stop(warning % {"names": names}))
        return self.cleaned_data

    def newcomer(self) -> Newcomer:
        return Newcomer(*(self.cleaned_data[field] for field in Newcomer._fields))


class PlayerForm(NameForm):
    """`memberships` are those that a change of club or categories may be carried into."""

    categories = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Categories"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    new_category = forms.CharField(
        label=gettext_lazy("New category"),
        help_text=gettext_lazy("Gets a ranking of its own, such as women or seniors."),
        max_length=MAX_LENGTH,
        required=False,
    )
    seasons = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Club and categories also hold for"),
        help_text=gettext_lazy("All other standings stay as they were."),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(
        self, *args: Any, memberships: Sequence[Membership] = (), may_rename: bool = True, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        categories = [(one.pk, one.name) for one in categories_by_name()]
        seasons = [(one.season_id, str(one.season)) for one in memberships]
        for name, choices in (("categories", categories), ("seasons", seasons)):
            field = self.fields[name]
            if choices and isinstance(field, forms.ChoiceField):
                field.choices = choices
            else:
                del self.fields[name]
        if not may_rename:
            self.fields["name"].disabled = self.fields["addition"].disabled = True
            self.fields["name"].help_text = _(
                "Other organisers' seasons show this name too, so only an admin can change it."
            )

    def details(self) -> Details:
        chosen = self.cleaned_data
        return Details(*self.newcomer(), chosen.get("categories", ()), chosen["new_category"])
