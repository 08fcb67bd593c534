import secrets
import uuid
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.basics.names import same_key
from league.forms.names import MAX_TYPED, TypedName
from league.models import Player, Season
from league.queries.players.roster import Roster
from league.rules.options import CHOICES

ROWS = range(len(CHOICES["max_players"]) + 1)


class StartForm(forms.Form):
    """Who plays, in which order, and for what. Empty rows are passed over."""

    season = forms.ModelChoiceField(
        Season.objects.none(),
        label=_("What is it for?"),
        to_field_name="slug",
        required=False,
    )
    deals = forms.IntegerField(
        label=_("Deals on the sheet"), min_value=1, max_value=len(CHOICES["deals"]), required=False
    )
    dealer = forms.IntegerField(required=False)
    token = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_hex, required=False)

    def __init__(self, *args: Any, seasons: QuerySet[Season], roster: Roster, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.roster = roster
        self.seasons = seasons
        cast("forms.ModelChoiceField[Season]", self.fields["season"]).queryset = seasons
        for row in ROWS:
            self.fields[f"player{row}"] = forms.CharField(
                label=gettext("Seat %(number)s") % {"number": row + 1},
                max_length=MAX_TYPED,
                required=False,
                widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
            )
        is_friendly = not self.purpose()
        self.typed = [TypedName(self, f"player{row}", roster, guest=is_friendly) for row in ROWS]

    def purpose(self) -> str | None:
        """A season's slug, or empty for a friendly game. None until it is chosen."""
        chosen: str | None = (self.data if self.is_bound else self.initial).get("season")
        return chosen

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField | None]]:
        """Each seat's name, and the question about it if there is one."""
        return [(self[f"player{row}"], self.typed[row].question) for row in ROWS]

    def dealer_row(self) -> str:
        return str(self["dealer"].value() or 0)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if self.purpose() is None and self.seasons:
            self.add_error("season", _("Please choose whether this sheet counts for a season."))
        names = [row for row in ROWS if self.typed[row].text]
        players: list[Player | str] = []
        for row in names:
            if (who := self.typed[row].meant()) is None:
                continue
            if same_key(str(who)) in [same_key(str(other)) for other in players]:
                twice = gettext("%(name)s is on the sheet twice. Each player needs a name of their own.")
                self.add_error(f"player{row}", twice % {"name": who})
            players.append(who if isinstance(who, Player) else self.typed[row].text)
        dealer = chosen.get("dealer") or next(iter(names), 0)
        if names and dealer not in names:
            self.add_error(None, _("The first dealer must be one of the players."))
        chosen.update(players=players, first_dealer=sum(row < dealer for row in names))
        return chosen

    def sheet_id(self) -> uuid.UUID | None:
        """The same for the same form sent twice, and not to be traced back to the form's secret token."""
        sent = sorted((name, value) for name, value in self.data.items() if name != "csrfmiddlewaretoken")
        return uuid.uuid5(uuid.NAMESPACE_OID, ascii(sent)) if self.cleaned_data["token"] else None
