from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.actions.match_days.play_offs import FEW_DEALS
from league.models import Player
from league.queries.match_days.ties import Tie
from league.rules.options import CHOICES, Options


class TieForm(forms.Form):
    """`way` is the one that the organiser tapped at the desk. No name of a lot is preselected."""

    deals = forms.IntegerField(
        label=gettext_lazy("Deals, if it is played for points"),
        min_value=1,
        max_value=len(CHOICES["deals"]),
        initial=FEW_DEALS,
        required=False,
    )

    def __init__(self, data: Any, *, tie: Tie, rules: Options, way: str = "") -> None:
        names = [(row.score.player, row.name) for row in tie.rows]
        super().__init__(
            data, initial={"playing": [pk for pk, _name in names], "scoring": rules.scoring, "way": way}
        )
        self.players = Player.objects.in_bulk([pk for pk, _name in names])
        ways = [("play_off", _("They play it off")), ("lot", _("Lots are drawn"))]
        if tie.places_left:
            ways.append(("all", _("All of them go on")))
        self.fields["way"] = forms.ChoiceField(
            label=_("What shall be done?"),
            choices=ways,
            widget=forms.RadioSelect,
            error_messages={"required": _("Please choose.")},
        )
        self.fields["playing"] = forms.TypedMultipleChoiceField(
            label=_("Who plays?"),
            help_text=_("Whoever does not play is ranked behind those who do."),
            choices=names,
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        self.fields["scoring"] = forms.ChoiceField(
            label=_("What is played?"),
            choices=[("tokens", _("one token game")), ("points", _("a few deals for points"))],
            widget=forms.RadioSelect,
            required=False,
        )
        for place in range(1, len(names)):
            self.fields[f"drawn_{place}"] = forms.TypedChoiceField(
                label=_("Place %(place)s by lot") % {"place": place},
                choices=[("", "–"), *names],
                coerce=int,
                required=False,
            )

    def lot_fields(self) -> list[forms.BoundField]:
        return [self[f"drawn_{place}"] for place in range(1, len(self.players))]

    def playing(self) -> list[Player]:
        return [self.players[pk] for pk in self.cleaned_data["playing"]]

    def drawn(self) -> list[Player]:
        return [self.players[pk] for field in self.lot_fields() if (pk := self.cleaned_data.get(field.name))]

    def not_drawn(self) -> list[Player]:
        return [player for player in self.players.values() if player not in self.drawn()]

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("way") == "lot":
            drawn = self.drawn()
            if len(set(drawn)) < len(drawn):
                self.add_error(None, _("A name can be drawn only once."))
            for field in self.lot_fields()[: len(drawn) or 1]:
                if self.cleaned_data.get(field.name) == "":
                    self.add_error(field.name, _("Please choose."))
        return self.cleaned_data
