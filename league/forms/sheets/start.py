import secrets
import uuid
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.actions.players.adding import player_named
from league.basics.names import MAX_LENGTH, same_key, tidy_name
from league.basics.refusals import Refused
from league.models import Player, Season
from league.queries.players.roster import Roster
from league.rules.options import CHOICES

ROWS = range(len(CHOICES["max_players"]) + 1)


class StartForm(forms.Form):
    """Who plays, in which order, and for what. Empty rows are passed over."""

    season = forms.ModelChoiceField(
        Season.objects.none(),
        label=_("What is it for?"),
        widget=forms.RadioSelect,
        to_field_name="slug",
        required=False,
        blank=True,
        empty_label=_("Friendly game"),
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
        # Typed names that look like a slip for a player of the league, until the user has said otherwise.
        self.doubted: list[str] = []
        cast("forms.ModelChoiceField[Season]", self.fields["season"]).queryset = seasons
        for row in ROWS:
            self.fields[f"player{row}"] = forms.CharField(
                label=gettext("Seat %(number)s") % {"number": row + 1},
                max_length=MAX_LENGTH + 50,
                required=False,
                widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
            )

    def rows(self) -> list[forms.BoundField]:
        return [self[f"player{row}"] for row in ROWS]

    def dealer_row(self) -> str:
        return str(self["dealer"].value() or 0)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        names = {row: name for row in ROWS if (name := tidy_name(chosen.get(f"player{row}", "")))}
        players: list[Player | str] = []
        for row, name in names.items():
            try:
                players.append(self._player(name, players))
            except Refused as refusal:
                self.add_error(f"player{row}", str(refusal))
        dealer = chosen.get("dealer") or next(iter(names), 0)
        if names and dealer not in names:
            self.add_error(None, _("The first dealer must be one of the players."))
        chosen.update(players=players, first_dealer=sum(row < dealer for row in names))
        return chosen

    def sheet_id(self) -> uuid.UUID | None:
        """The same for the same form sent twice, and not to be traced back to the form's secret token."""
        sent = sorted((name, value) for name, value in self.data.items() if name != "csrfmiddlewaretoken")
        return uuid.uuid5(uuid.NAMESPACE_OID, ascii(sent)) if self.cleaned_data["token"] else None

    def _player(self, name: str, earlier: list[Player | str]) -> Player | str:
        player = player_named(name, self.roster) or name
        if same_key(str(player)) in [same_key(str(other)) for other in earlier]:
            twice = gettext("%(name)s is on the sheet twice. Each player needs a name of their own.")
            raise Refused(twice % {"name": player})
        if (
            isinstance(player, str)
            and self.cleaned_data.get("season")
            and (similar := self.roster.similar_to(name))
        ):
            self.doubted.append(name)
            if name not in cast(QueryDict, self.data).getlist("new"):
                doubt = gettext(
                    "Is that %(names)s? Then mend the name. If it is someone new, press Start again."
                )
                raise Refused(doubt % {"names": " / ".join(other.full_name for other in similar[:3])})
        return player
