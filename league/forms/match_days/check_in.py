from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.basics.names import MAX_LENGTH
from league.forms.match_days.days import MOST_TABLES
from league.models import Club, MatchDay, Player
from league.queries.players.name_matches import NameFinder, Newcomer
from league.queries.players.pasted_names import PastedName, match_list, split_list

MOST_PASTED = 500
NEW, SKIP = "new", "skip"


def with_club(player: Player) -> str:
    return f"{player.full_name}, {player.club}" if player.club else player.full_name


class MarksForm(forms.Form):
    keeps_score = forms.BooleanField(required=False)
    filler = forms.BooleanField(required=False)
    fixed_table = forms.IntegerField(min_value=1, required=False)

    def __init__(self, *args: Any, day: MatchDay) -> None:
        super().__init__(*args)
        self.tables = day.table_count or MOST_TABLES

    def clean(self) -> dict[str, Any]:
        marks = self.cleaned_data
        if self.errors or (marks["fixed_table"] or 0) > self.tables:
            raise forms.ValidationError(
                _("A fixed table is a number from 1 to %(most)s.") % {"most": self.tables}
            )
        marks["ranked"] = not marks.pop("filler")
        return marks


class PasteForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Names"),
        help_text=gettext_lazy("One name a line, from a message or a spreadsheet. A club may follow it."),
        max_length=MOST_PASTED * MAX_LENGTH,
        widget=forms.Textarea({"rows": 8}),
    )

    def __init__(self, *args: Any, finder: NameFinder) -> None:
        super().__init__(*args)
        self.finder, self.names = finder, list[PastedName]()

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        too_many = forms.ValidationError(
            _("Please paste at most %(most)s names at once.") % {"most": MOST_PASTED}
        )
        if sum(map(text.count, "\n\r\t,;")) > 20 * MOST_PASTED:
            raise too_many
        names = split_list(text, self.finder, Club.objects.values_list("name", flat=True))
        if len(names) > MOST_PASTED:
            raise too_many
        if not names:
            raise forms.ValidationError(_("There is no name in this list."))
        self.names = match_list(names, self.finder)
        return text


class PastedLineForm(forms.Form):
    """One line of a pasted list. Nothing is chosen beforehand where the line may mean someone known."""

    use_required_attribute = False

    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_LENGTH + 43, required=False)
    club = forms.CharField(
        label=gettext_lazy("Club"),
        max_length=MAX_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "clubs"}),
    )

    def __init__(self, data: Any, *, line: PastedName, prefix: str) -> None:
        who = SKIP if line.repeats else line.sure.pk if line.sure else "" if line.candidates else NEW
        initial = {"who": who, "name": str(line.newcomer), "club": line.newcomer.club}
        super().__init__(data, prefix=prefix, initial=initial)
        self.line = line
        known = [(str(player.pk), with_club(player)) for player in line.candidates]
        choices = [("", _("Please choose.")), *known, (NEW, _("a new player")), (SKIP, _("leave out"))]
        self.fields["who"] = forms.ChoiceField(
            label=_("Who is it?"), choices=choices, error_messages={"required": _("Please choose.")}
        )

    def chosen(self) -> Player | Newcomer | None:
        who = self.cleaned_data["who"]
        if who == NEW:
            return Newcomer.typed(self.cleaned_data["name"], self.cleaned_data["club"])
        return next((player for player in self.line.candidates if str(player.pk) == who), None)
