import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.actions.transfer.destinations import LONGEST_STAGE_NAME, Destination
from league.actions.transfer.plan import Plan
from league.files.dates import YEARS
from league.models import Season
from league.queries.transfer.matching import NEW

_NEW_PLAYER = "new"


def _token(text: str) -> str:
    """A name may hold any character, and the list of names may change between two requests."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class DestinationForm(forms.Form):
    """Asked with the files, since the size of a table that a file may have depends on it."""

    stage = forms.ChoiceField(label=_("Which stage do the results belong to?"), required=False)
    new_stage = forms.CharField(
        label=_("Or a new stage, after the others"), max_length=LONGEST_STAGE_NAME, required=False
    )
    play_off = forms.BooleanField(
        label=_("The sheet is a play-off"),
        help_text=_("It orders tied players, and adds no points."),
        required=False,
    )

    def __init__(self, data: Any, *, season: Season) -> None:
        super().__init__(data)
        if season.is_tournament:
            *earlier, last = [stage.name for stage in season.stages.all()] or [""]
            self.fields["stage"].choices = [*((name, name) for name in earlier), ("", last)]  # type: ignore[attr-defined]
        else:
            del self.fields["stage"], self.fields["new_stage"]

    def clean(self) -> None:
        if self.cleaned_data.get("play_off") and self.destination().stage:
            self.add_error(
                "play_off", _("A play-off settles the final ranking. Choose it or a stage, not both.")
            )

    def destination(self) -> Destination:
        chosen = self.cleaned_data
        return Destination(chosen.get("new_stage") or chosen.get("stage", ""), chosen.get("play_off", False))


class ImportForm(forms.Form):
    """The date of the results, and a question for each name that is in doubt."""

    date = forms.DateField(
        label=_("Played on"),
        help_text=_("The results go to the match day of this date, after those that it has."),
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
    )

    def __init__(self, *args: Any, plan: Plan, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not plan.needs_date:
            del self.fields["date"]
        if planned := next((item.planned_day for item in plan.to_add if item.planned_day), None):
            self.fields["same_day"] = forms.ChoiceField(
                label=_("The file names another venue. Is it this planned match day: %(day)s?")
                % {"day": planned},
                choices=[("yes", _("Yes, the same one")), ("no", _("No, a second one on that date"))],
                widget=forms.RadioSelect,
            )
        self.doubts = {key: match for key, match in plan.matches.items() if match.candidates}
        for key, match in self.doubts.items():
            person = match.person
            known = [(_token(name), match.labels.get(name, name)) for name in match.candidates]
            chosen = _NEW_PLAYER if match.is_new else _token(match.full_name)
            self.fields[f"name-{_token(key)}"] = forms.ChoiceField(
                label=", ".join(filter(None, [person.full_name, person.club])),
                choices=[*known, (_NEW_PLAYER, _("Someone else: add as a new player"))],
                initial=None if match.undecided or match.likely else chosen,
                widget=forms.RadioSelect,
            )

    def clean_date(self) -> Any:
        if self.cleaned_data["date"].year not in YEARS:
            raise forms.ValidationError(self.fields["date"].error_messages["invalid"])
        return self.cleaned_data["date"]

    def questions(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("name-")]

    def choices(self) -> dict[str, str]:
        """Once the form is valid."""
        return {
            key: next((name for name in match.candidates if _token(name) == answer), NEW)
            for key, match in self.doubts.items()
            for answer in [self.cleaned_data[f"name-{_token(key)}"]]
        }
