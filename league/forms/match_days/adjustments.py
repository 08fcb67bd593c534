import uuid
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.actions.match_days.adjustments import ranked_players
from league.basics.names import sort_key
from league.basics.texts import MAX_REASON
from league.forms.match_days.totals import PointsField
from league.models import MatchDay


class AdjustmentForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Player"), coerce=int)
    kind = forms.ChoiceField(
        label=_("Penalty or bonus"),
        choices=[("penalty", _("Penalty: take points away")), ("bonus", _("Bonus: add points"))],
        initial="penalty",
        widget=forms.RadioSelect,
    )
    points = PointsField(label=_("Points"))
    reason = forms.CharField(
        label=_("Reason"), max_length=MAX_REASON, help_text=_("Everyone can read it beside the result.")
    )
    form_id = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)

    def __init__(self, day: MatchDay, data: Any = None) -> None:
        super().__init__(data)
        players = sorted(ranked_players(day), key=lambda player: sort_key(player.full_name))
        self.players = {player.pk: player for player in players}
        self.fields["player"].choices = [("", "–"), *self.players.items()]  # type: ignore[attr-defined]

    def clean(self) -> None:
        points = self.cleaned_data.get("points", 0)
        if points < 0 and self.cleaned_data.get("kind") == "bonus":
            self.add_error("points", gettext("A bonus adds points. To take some away, choose a penalty."))

    def halves(self) -> int:
        """A penalty may be typed with its minus or without."""
        amount: int = abs(self.cleaned_data["points"])
        return -amount if self.cleaned_data["kind"] == "penalty" else amount
