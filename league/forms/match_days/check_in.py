from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.basics.names import MAX_LENGTH, same_key, tidy_name
from league.files.problems import BadFile
from league.forms.match_days.days import MOST_TABLES
from league.forms.names import MAX_TYPED, NEW, with_club
from league.models import MatchDay, Player
from league.queries.players.name_matches import Newcomer
from league.queries.players.pasted_names import PastedName, match_list, split_list
from league.queries.players.roster import Roster

MOST_PASTED = 500
SKIP = "skip"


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

    def __init__(self, *args: Any, roster: Roster, clubs: Collection[str]) -> None:
        super().__init__(*args)
        self.roster, self.clubs, self.names = roster, clubs, list[Newcomer]()

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        too_many = forms.ValidationError(
            _("Please paste at most %(most)s names at once.") % {"most": MOST_PASTED}
        )
        if sum(map(text.count, "\n\r\t,;")) > 20 * MOST_PASTED:
            raise too_many
        try:
            names = split_list(text, self.roster, self.clubs)
        except BadFile as error:
            raise forms.ValidationError(error.problems) from None
        if len(names) > MOST_PASTED:
            raise too_many
        if not names:
            raise forms.ValidationError(_("There is no name in this list."))
        self.names = names
        return text

    def lines(self) -> list["PastedLineForm"]:
        """As they were read, or, once the preview is sent, as they were mended there."""
        sent = self.data if "confirm" in self.data else None
        numbers = range(len(self.names) if self.is_valid() else 0)
        names = [_in_preview(sent or {}, str(number), self.names[number]) for number in numbers]
        lines: list[PastedLineForm] = []
        for number, name in enumerate(match_list(names, self.roster)):
            lines.append(
                PastedLineForm(sent, line=name, prefix=str(number), roster=self.roster, above=lines[:])
            )
        return lines


def _in_preview(sent: Any, prefix: str, read: Newcomer) -> Newcomer:
    name, club = sent.get(f"{prefix}-name", str(read)), sent.get(f"{prefix}-club", read.club)
    return Newcomer.typed(name[:MAX_TYPED], tidy_name(club))


class PastedLineForm(forms.Form):
    """One line of a pasted list. Nothing is chosen beforehand where the line may mean someone known.

    `seen` tells what the line was taken for when it was shown. If mending changes that, it is shown again.
    """

    use_required_attribute = False

    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_TYPED, required=False)
    club = forms.CharField(
        label=gettext_lazy("Club"),
        max_length=MAX_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "clubs"}),
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, *, line: PastedName, prefix: str, roster: Roster, above: Sequence["PastedLineForm"]
    ) -> None:
        who = SKIP if line.repeats else str(line.sure.pk) if line.sure else "" if line.candidates else NEW
        seen = " ".join([f"is-{who}", *(str(player.pk) for player in line.candidates)])
        initial = {"who": who, "name": str(line.newcomer), "club": line.newcomer.club, "seen": seen}
        self.line, self.roster, self.above, self.read_anew = line, roster, above, False
        if data is not None:
            data = {f"{prefix}-{name}": data.get(f"{prefix}-{name}", "") for name in initial}
            self.read_anew = self._outdates(data[f"{prefix}-who"], data[f"{prefix}-seen"], who, seen)
            data |= {f"{prefix}-seen": seen} | ({f"{prefix}-who": who} if self.read_anew else {})
        super().__init__(data, prefix=prefix, initial=initial)
        known = [(str(player.pk), with_club(player)) for player in line.candidates]
        choices = [("", _("Please choose.")), *known, (NEW, _("a new player")), (SKIP, _("leave out"))]
        self.fields["who"] = forms.ChoiceField(
            label=_("Who is it?"), choices=choices, error_messages={"required": _("Please choose.")}
        )

    def _outdates(self, answer: str, seen_then: str, likely: str, seen_now: str) -> bool:
        """A namesake who is given an addition stays the new player that they were chosen to be."""
        if (
            seen_then == seen_now
            or answer == likely
            or (answer == SKIP and not seen_then.startswith(f"is-{SKIP}"))
        ):
            return False
        return not (answer == NEW and not likely and set(seen_now.split()[1:]) <= set(seen_then.split()))

    @property
    def group(self) -> str:
        if self.errors or self.line.repeats or (self.line.candidates and not self.line.sure):
            return "unclear"
        return "known" if self.line.sure else "new"

    def clean(self) -> None:
        who = self.chosen()
        if self.read_anew and not self.errors:
            self.add_error("who", _("The line now means someone else. Please check it, and confirm again."))
        elif isinstance(who, Player):
            if any(line.chosen() == who for line in self.above):
                self.add_error(
                    "who", _("This player is on the list already. Choose another, or leave it out.")
                )
        elif who and not who.name:
            self.add_error("name", _("A name is missing. Please enter it."))
        elif who and self._is_taken(same_key(str(who))):
            self.add_error(
                "name", _("For someone else of this name, add a word in brackets, such as a village.")
            )

    def _is_taken(self, name: str) -> bool:
        others = [*self.roster.named(name), *(line.chosen() for line in self.above)]
        return any(same_key(str(other)) == name for other in others if other)

    def chosen(self) -> Player | Newcomer | None:
        who = self.data.get(self.add_prefix("who"))
        if who == NEW:
            return self.line.newcomer
        return next((player for player in self.line.candidates if str(player.pk) == who), None)
