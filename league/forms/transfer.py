import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.files.dates import YEARS
from league.queries.transfer.matching import NEW, Match

_NEW_PLAYER = "new"


def _token(text: str) -> str:
    """A name may hold any character, and the list of names may change between two requests."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class ImportForm(forms.Form):
    """The date of the results, and a question for each name that is in doubt."""

    date = forms.DateField(
        label=_("Played on"),
        help_text=_("The results go to the match day of this date, after those that it has."),
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
    )

    def __init__(self, *args: Any, matches: dict[str, Match], needs_date: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not needs_date:
            del self.fields["date"]
        self.doubts = {key: match for key, match in matches.items() if match.candidates}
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
        return [field for field in self if field.name != "date"]

    def choices(self) -> dict[str, str]:
        """Once the form is valid."""
        return {
            key: next((name for name in match.candidates if _token(name) == answer), NEW)
            for key, match in self.doubts.items()
            for answer in [self.cleaned_data[f"name-{_token(key)}"]]
        }
