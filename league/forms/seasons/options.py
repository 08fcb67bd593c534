"""The house rules as a form, for a sheet and for a season."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.rules.options import CHOICES, PRESETS, UNUSED_BY_SCORING, OptionError, Options, options_for
from league.wording.rules import OPTION_LABELS, PRESET_LABELS, option_error_sentence, option_value_label


def _as_field_value(value: object) -> str:
    return str(value).lower()


def field_values(options: Options) -> dict[str, str]:
    return {name: _as_field_value(getattr(options, name)) for name in CHOICES}


class RulesForm(forms.Form):
    """A preset and its house rules; an option that is left empty is the preset's.

    `parts/rules_form.html` shows it. Once it is valid, `preset` and `options` are in `cleaned_data`.
    """

    preset = forms.ChoiceField(label=_("Rule set"), choices=PRESET_LABELS, widget=forms.RadioSelect)

    def __init__(self, *args: Any, preset: str = "hosn-obe", options: Options | None = None, **kwargs: Any):
        super().__init__(*args, **kwargs)
        own, usual = field_values(options or PRESETS[preset]), field_values(PRESETS[preset])
        self.initial.update(
            {name: value for name, value in own.items() if value != usual[name]}, preset=preset
        )
        for name, values in CHOICES.items():
            if name == "deals":
                self.fields[name] = forms.IntegerField(min_value=1, max_value=len(values), required=False)
            else:
                choices = [(_as_field_value(value), option_value_label(name, value)) for value in values]
                self.fields[name] = forms.ChoiceField(
                    choices=[("", _("as in the rule set")), *choices], required=False
                )
            self.fields[name].label = OPTION_LABELS[name]
            self.fields[name].widget.attrs["data-option"] = name

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in CHOICES]

    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.option_fields())

    def script_data(self) -> dict[str, Any]:
        return {
            "presets": {name: field_values(one) for name, one in PRESETS.items()},
            "unused": UNUSED_BY_SCORING,
        }

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if not self.errors:
            try:
                chosen["options"] = options_for(
                    chosen["preset"], {n: chosen[n] for n in CHOICES if chosen[n]}
                )
            except OptionError as error:
                self.add_error(error.name, option_error_sentence(error, OPTION_LABELS[error.name]))
        return chosen
