import hashlib
import re
from copy import copy
from typing import Any

from django import forms
from django.contrib.auth import get_user_model
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.basics.fields import set_fields
from league.basics.names import MAX_LENGTH, sort_key
from league.basics.texts import MAX_REASON
from league.forms.match_days.days import DayField
from league.forms.seasons.options import RulesForm
from league.models import Season
from league.queries.seasons.rule_sentences import TIE_BREAK_LABELS
from league.rules.halves import as_text, read_halves
from league.wording.kinds import worded_for

TIE_BREAK_FIELDS = ("tie_break_1", "tie_break_2", "tie_break_3")
MOST_PLACE_POINTS = 10_000
BETWEEN_POINTS = re.compile(r"[\s;/–]+|(?<=\S)-")


class PlacePointsField(forms.CharField):
    """`10 8 6½`, `10, 8, 6,5` or `10,8,6`, as half points."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(as_text, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        text = super().clean(value)
        # A comma is a decimal one only where something else parts the numbers.
        words = BETWEEN_POINTS.split(text) if BETWEEN_POINTS.search(text) else text.split(",")
        points = []
        for word in filter(None, (word.strip(",") for word in words)):
            halves = read_halves(word)
            if halves is None or not 0 <= halves <= 2 * MOST_PLACE_POINTS:
                wrong = _("“%(text)s” is no number of points. Write whole or half points, such as 10 8 6½.")
                raise forms.ValidationError(wrong % {"text": word[:20]})
            points.append(halves)
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("Begin with the first place: no later one may get more."))
        return points


def _tie_break_field(label: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "–"), *TIE_BREAK_LABELS.items()], required=False)


class SettingsForm(RulesForm):
    """What a league and a tournament both have. `PLAIN_FIELDS` are stored as they are."""

    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_LENGTH)
    tie_break_1 = _tie_break_field(gettext_lazy("Equal totals are decided by"))
    tie_break_2 = _tie_break_field(gettext_lazy("then by"))
    tie_break_3 = _tie_break_field(gettext_lazy("and last by"))
    club_best = forms.IntegerField(
        label=gettext_lazy("Best players that count for a club"), min_value=1, max_value=999
    )
    objection_days = forms.IntegerField(
        label=gettext_lazy("Days to object after a match day"), min_value=0, max_value=365
    )
    published = forms.BooleanField(label=gettext_lazy("Anyone may see the standings"), required=False)
    hides_chances = forms.BooleanField(
        label=gettext_lazy("Do not show players their chances in per cent"), required=False
    )
    reason = forms.CharField(label=gettext_lazy("Reason, for the log"), max_length=MAX_REASON, required=False)

    PLAIN_FIELDS: tuple[str, ...]

    def __init__(self, data: Any = None, *, like: Season | None = None, **initial: Any) -> None:
        start = like or Season()
        values = {name: getattr(start, name) for name in self.PLAIN_FIELDS}
        values |= dict(zip(TIE_BREAK_FIELDS, start.tie_breaks, strict=False))
        values |= initial
        super().__init__(data, preset=values["preset"], options=like.rules if like else None, initial=values)

    def settings(self) -> dict[str, Any]:
        """The arguments of `add_season` and `change_season`."""
        chosen = self.cleaned_data
        tie_breaks = list(dict.fromkeys(filter(None, (chosen[name] for name in TIE_BREAK_FIELDS))))
        return {**{name: chosen[name] for name in (*self.PLAIN_FIELDS, "options")}, "tie_breaks": tie_breaks}

    def applied_to(self, season: Season) -> Season:
        """An unsaved copy."""
        changed, settings = copy(season), self.settings()
        set_fields(changed, **settings | {"options": settings["options"].as_json()})
        return changed

    def digest(self, season: Season) -> str:
        """Names the step from the old scoring to the new, so that only one that was shown is saved."""
        steps = [(one.scheme, one.rules, one.club_best) for one in (season, self.applied_to(season))]
        return hashlib.sha256(repr(steps).encode()).hexdigest()


class SeasonForm(SettingsForm):
    """A new league gets no answer to `limit_per` beforehand: the published rules leave it open."""

    starts_on = DayField(label=gettext_lazy("Start"))
    game_limit = forms.IntegerField(
        label=gettext_lazy("Games that count for each player"), min_value=1, max_value=9999
    )
    limit_per = forms.ChoiceField(
        label=gettext_lazy("Are these games per evening, or in total?"),
        help_text=gettext_lazy("The published rules say “90 games for every player”, and leave this open."),
        choices=[
            (Season.LimitPer.SEASON, gettext_lazy("In total: each player's first games of the season count")),
            (Season.LimitPer.MATCH_DAY, gettext_lazy("Per evening: the season adds up the match days")),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": gettext_lazy("Please choose.")},
    )
    best_days = forms.IntegerField(
        label=gettext_lazy("Best match days that count"),
        help_text=gettext_lazy("Leave empty for all."),
        min_value=1,
        max_value=999,
        required=False,
    )
    place_halves = PlacePointsField(
        label=gettext_lazy("Points for each place"),
        help_text=gettext_lazy("Such as 10 8 6 5. Leave empty to add the points that were played for."),
        max_length=3000,
        required=False,
    )
    open_to_scorekeepers = forms.BooleanField(
        label=gettext_lazy("Every scorekeeper may start sheets for this season, without a draw"),
        required=False,
    )
    allows_short_entry = forms.BooleanField(
        label=gettext_lazy("Token games may be entered without hands: as who pays, or as just the places"),
        help_text=gettext_lazy(
            "Not where knocking earns points. Such games add nothing to the hands' statistics."
        ),
        required=False,
    )

    PLAIN_FIELDS = (
        "name",
        "starts_on",
        "preset",
        "game_limit",
        "limit_per",
        "best_days",
        "place_halves",
        "club_best",
        "objection_days",
        "published",
        "hides_chances",
        "open_to_scorekeepers",
        "allows_short_entry",
    )

    def __init__(self, data: Any = None, *, like: Season | None = None, **initial: Any) -> None:
        super().__init__(data, like=like, **initial if like else {"limit_per": None, **initial})

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("limit_per") != Season.LimitPer.MATCH_DAY:
            # The page hides these two then, so an error in them could not be seen.
            self.cleaned_data.update(best_days=None, place_halves=[])
            for name in ("best_days", "place_halves"):
                self.errors.pop(name, None)
        return super().clean()


class ReasonForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason, for the log"), max_length=MAX_REASON)


class OrganisersForm(forms.Form):
    """Only an admin can leave a season without themselves."""

    def __init__(self, data: Any, *, season: Season, must_stay: int | None) -> None:
        current = list(season.organisers.values_list("pk", flat=True))
        super().__init__(data, initial={"accounts": current})
        self.must_stay = must_stay
        accounts = get_user_model().objects.filter(Q(is_active=True) | Q(pk__in=current))
        self.fields["accounts"] = forms.TypedMultipleChoiceField(
            label=worded_for(_("Who organises this season?"), season),
            help_text=_("They can change and correct everything in it. So can every admin."),
            choices=sorted(((one.pk, str(one)) for one in accounts), key=lambda one: sort_key(one[1])),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def clean_accounts(self) -> set[int]:
        accounts = set(self.cleaned_data["accounts"])
        if self.must_stay and self.must_stay not in accounts:
            raise forms.ValidationError(_("Only another organiser or an admin can take you off the season."))
        return accounts
