from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.actions.match_days.totals import Total
from league.actions.sheets.deals import Seen
from league.basics.texts import MAX_REASON
from league.models import Stint
from league.queries.match_days.slips import games_on_paper
from league.queries.sheets.record import Record
from league.rules.halves import as_text, read_halves


class PointsField(forms.CharField):
    """Cleans to half points."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def clean(self, value: Any) -> int:
        halves = read_halves(super().clean(value))
        if halves is None:
            raise forms.ValidationError(_("Please enter whole or half points, such as 712 or 712,5."))
        return halves


class SeenForm(forms.Form):
    """Carries the state of the sheet that the organiser was looking at."""

    last_deal = forms.CharField(required=False, widget=forms.HiddenInput)
    epoch = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, record: Record, data: Any = None) -> None:
        super().__init__(data, initial={"last_deal": record.last_deal_id or "", "epoch": record.sheet.epoch})

    def seen(self) -> Seen:
        return Seen(self.cleaned_data["last_deal"], self.cleaned_data["epoch"])

    def catch_up(self) -> None:
        """Once the organiser has been told of a change, the same entries may be sent again."""
        self.data = {
            **dict(self.data.items()),
            "last_deal": self.initial["last_deal"],
            "epoch": self.initial["epoch"],
        }


class TotalLine(NamedTuple):
    stint: Stint
    games: forms.BoundField
    points: forms.BoundField


class TotalsForm(SeenForm):
    covers = forms.ChoiceField(label=gettext_lazy("What is on the paper?"), widget=forms.RadioSelect)
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_REASON)

    def __init__(self, record: Record, data: Any = None) -> None:
        super().__init__(record, data)
        self.record, sheet = record, record.sheet
        if record.deals and not sheet.finished and not sheet.rules.has_tokens:
            rest = _("Only the deals after deal %(number)s: add those of the phone") % {
                "number": len(record.deals)
            }
            self.fields["covers"].choices = [("all", _("The whole round")), ("rest", rest)]  # type: ignore[attr-defined]
        else:
            del self.fields["covers"]
        if not (sheet.totals_only or sheet.confirmed_at):
            del self.fields["reason"]
        for stint in record.stints:
            self.fields[f"games_{stint.player_id}"] = forms.IntegerField(
                initial=self._likely_games(stint),
                widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            )
            self.fields[f"points_{stint.player_id}"] = PointsField(
                initial=as_text(stint.halves) if sheet.totals_only else None
            )

    def lines(self) -> Iterator[TotalLine]:
        for stint in self.record.stints:
            yield TotalLine(stint, self[f"games_{stint.player_id}"], self[f"points_{stint.player_id}"])

    def totals(self) -> dict[int, Total]:
        cleaned = self.cleaned_data
        return {
            line.stint.player_id: Total(cleaned[line.games.name], cleaned[line.points.name])
            for line in self.lines()
        }

    def _likely_games(self, stint: Stint) -> int | None:
        """Left empty where it depends on what the paper covers: a wrong guess would pass the range check."""
        sheet = self.record.sheet
        if not sheet.totals_only and (sheet.rules.has_tokens or "covers" in self.fields):
            return None
        return games_on_paper(stint, sheet)
