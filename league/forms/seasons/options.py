"""The house rules as a form, for a sheet and for a season."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.rules.options import (
    CHOICES,
    PRESETS,
    UNUSED_BY_SCORING,
    OptionError,
    Options,
    option_text,
    options_for,
)
from league.wording.rules import OPTION_LABELS, PRESET_LABELS, option_error_sentence, option_value_label


def field_values(options: Options) -> dict[str, str]:
    return {name: option_text(getattr(options, name)) for name in CHOICES}


class RulesForm(forms.Form):
    """A preset and its house rules; an option that is left empty is the preset's.

    `parts/rules_form.html` shows it. Once it is valid, `preset` and `options` are in `cleaned_data`.
    """

    preset = forms.ChoiceField(label=_("Rule set"), choices=PRESET_LABELS, widget=forms.RadioSelect)
    # Options that a form decides, or shows, outside its house rules.
    SET_ELSEWHERE: tuple[str, ...] = ()

    def __init__(self, *args: Any, preset: str = "hosn-obe", options: Options | None = None, **kwargs: Any):
        super().__init__(*args, **kwargs)
        own, usual = field_values(options or PRESETS[preset]), field_values(PRESETS[preset])
        self.initial.update(
            {name: value for name, value in own.items() if value != usual[name]}, preset=preset
        )
        for name, values in CHOICES.items():
            if name == "deals":
                self.fields[name] = forms.IntegerField(min_value=1, max_value=len(values), required=False)
            elif name == "place_points":
                help_text = _(
                    "First place first, such as 4 3 2 1. Larger and smaller tables get the same range."
                )
                self.fields[name] = forms.CharField(max_length=80, required=False, help_text=help_text)
            else:
                choices = [(option_text(value), option_value_label(name, value)) for value in values]
                self.fields[name] = forms.ChoiceField(
                    choices=[("", _("as in the rule set")), *choices], required=False
                )
            self.fields[name].label = OPTION_LABELS[name]
            self.fields[name].widget.attrs["data-option"] = name

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in CHOICES if name not in self.SET_ELSEWHERE]

    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.option_fields())

    def script_data(self) -> dict[str, Any]:
        return {
            "presets": {name: field_values(one) for name, one in PRESETS.items()},
            "unused": UNUSED_BY_SCORING,
        }

    def house_rules(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in CHOICES if self.cleaned_data[name]}

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if not self.errors:
            try:
                chosen["options"] = options_for(chosen["preset"], self.house_rules())
            except OptionError as error:
                self.add_error(error.name, option_error_sentence(error, OPTION_LABELS[error.name]))
        return chosen
