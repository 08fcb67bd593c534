"""The forms that change who sits at a table."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.forms.names import MAX_TYPED, TypedName
from league.models import Player, Sheet
from league.queries.match_days.seating import TableSeating
from league.queries.players.name_matches import Newcomer
from league.queries.players.roster import Roster
from league.queries.sheets.seats import known_next_deal


def _from_deal_field() -> forms.IntegerField:
    """Folded away, until it has to be asked."""
    field = forms.IntegerField(
        label=gettext_lazy("From deal"),
        help_text=gettext_lazy("Leave empty for the next one."),
        required=False,
        error_messages={"required": gettext_lazy("Please enter the deal's number.")},
    )
    field.template_name = "organiser/match_days/from_deal.html"  # type: ignore[attr-defined]
    return field


def _ask_for_deal(form: forms.Form) -> None:
    form.fields["from_deal"].required = True
    form["from_deal"].help_text = _(
        "The table keeps score on paper, has no signal, or has not begun. "
        "Ask there which deal is the first after the change."
    )


class ArrivalForm(forms.Form):
    """`who` becomes a player, or a newcomer once the organiser has seen that the name is unknown."""

    who = forms.CharField(
        label=gettext_lazy("Who comes?"),
        max_length=MAX_TYPED,
        widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
    )

    def __init__(self, data: Any = None, *, roster: Roster, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.typed = TypedName(self, "who", roster, confirm_new=True, picked=self.initial.get("who"))

    def clean_who(self) -> Player | Newcomer | None:
        return self.typed.meant()


class LatecomerForm(ArrivalForm):
    """`sheet` and `epoch` are what the preview was made from."""

    table = forms.Field()
    from_deal = _from_deal_field()
    beyond_limit = forms.BooleanField(
        label=gettext_lazy("Allow more players at the table than the rules do"), required=False
    )
    sheet = forms.IntegerField(widget=forms.HiddenInput, required=False)
    epoch = forms.IntegerField(widget=forms.HiddenInput, required=False)
    field_order = ["who", "table", "from_deal"]

    def __init__(self, *args: Any, tables: Sequence[TableSeating], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["table"] = forms.TypedChoiceField(
            label=_("Table"),
            choices=[("", _("the one that fits best")), *((one.number, _described(one)) for one in tables)],
            coerce=int,
            empty_value=None,
            required=False,
        )
        offered = [one for one in tables if str(one.number) == self.initial.get("table")]
        if not self.is_bound and offered and known_next_deal(offered[0].sheet) is None:
            _ask_for_deal(self)

    def forget_preview(self) -> None:
        """A form that is shown again leads to a new preview."""
        self.data = {name: text for name, text in self.data.items() if name not in ("sheet", "epoch")}

    def ask_for_deal(self, table: TableSeating, question: str) -> None:
        """The answer holds for this table only, so the table is no longer left to choose."""
        _ask_for_deal(self)
        self.data = {**dict(self.data.items()), "table": str(table.number)}
        self.add_error("from_deal", question)


def _described(table: TableSeating) -> str:
    deal = known_next_deal(table.sheet)
    label = _("Table %(number)s: %(heads)s players, deal %(deal)s")
    if deal is None:
        label = _("Table %(number)s: %(heads)s players, deal not known")
    return label % {"number": table.number, "heads": len(table.staying), "deal": deal}


class SeatHolderForm(forms.Form):
    leaving = forms.Field()
    from_deal = _from_deal_field()
    goes_home = forms.BooleanField(
        label=gettext_lazy("Goes home, and is not drawn again"), initial=True, required=False
    )

    def __init__(self, *args: Any, sheet: Sheet, staying: Sequence[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        by_id = {str(player.pk): player for player in staying}
        self.fields["leaving"] = forms.TypedChoiceField(
            label=_("Who leaves?"),
            choices=[("", _("Please choose.")), *by_id.items()],
            coerce=by_id.__getitem__,
            error_messages={"invalid_choice": _("This player is no longer at the table.")},
        )
        if known_next_deal(sheet) is None:
            _ask_for_deal(self)


class LeavingForm(SeatHolderForm):
    def __init__(self, *args: Any, sheet: Sheet, **kwargs: Any) -> None:
        super().__init__(*args, sheet=sheet, **kwargs)
        if known_next_deal(sheet) is None and not sheet.deal_count:
            self.fields["not_begun"] = forms.BooleanField(
                label=_("The table has not begun: take the seat off the sheet"), required=False
            )


class SubstituteForm(SeatHolderForm, ArrivalForm):
    field_order = ["leaving", "goes_home", "who", "from_deal"]
