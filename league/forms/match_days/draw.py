from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.actions.match_days.lots import SEEDS, Wishes
from league.basics.names import MAX_LENGTH
from league.draw.sizes import USUAL_SIZE
from league.queries.match_days.draw_plan import DrawPlan


def sizes_in_words(sizes: Sequence[int]) -> str:
    return ", ".join(
        ngettext("%(count)s table of %(size)s", "%(count)s tables of %(size)s", count)
        % {"count": count, "size": size}
        for size, count in Counter(sizes).items()
    )


class DrawForm(forms.Form):
    """For a head count that does not split, `way` offers the ways out that work."""

    number = forms.IntegerField(widget=forms.HiddenInput)
    seed = forms.IntegerField(
        label=gettext_lazy("Number of the draw"),
        help_text=gettext_lazy("Usually left empty. The same number and players give the same draw again."),
        min_value=0,
        max_value=SEEDS,
        required=False,
    )
    despite_open_sheets = forms.BooleanField(label=gettext_lazy("Draw all the same"), required=False)

    def __init__(self, data: Any, *, plan: DrawPlan) -> None:
        super().__init__(data, initial={"number": plan.number, "sitting_out": plan.suggested_sitters()})
        self.plan, room = plan, plan.room
        today = (
            [("day", _("by today's standing: the best at the first table"))] if plan.follows_play() else []
        )
        season = [] if plan.stage else [("season", _("by the season's standing"))]
        if (today or season) and not (plan.stage and plan.stage.seeded):
            self.fields["by_standing"] = forms.ChoiceField(
                label=_("Seating"),
                choices=[("", _("by lot")), *today, *season],
                widget=forms.RadioSelect,
                required=False,
                initial="",
            )
        self.fields["sitting_out"] = forms.TypedMultipleChoiceField(
            label=_("Who sits this round out?"),
            choices=self._sitter_choices(),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        if room.largest - room.smallest > 1 and not plan.stage:
            self.fields["table_size"] = forms.IntegerField(
                label=_("Players at a table, as near as possible"),
                min_value=room.smallest,
                max_value=room.largest,
                initial=min(max(USUAL_SIZE, room.smallest), room.largest),
                required=False,
            )
        self.filler_count = 0 if plan.sizes else room.fillers_needed(plan.heads) or 0
        for number in range(1, self.filler_count + 1):
            self.fields[f"filler_{number}"] = forms.CharField(
                label=_("Name of filler %(number)s") % {"number": number},
                max_length=MAX_LENGTH,
                required=False,
            )
        if not plan.sizes:
            self.fields["way"] = forms.ChoiceField(
                label=_("What shall be done?"),
                choices=self._ways(),
                widget=forms.RadioSelect,
                error_messages={"required": _("Please choose.")},
            )

    def filler_fields(self) -> list[forms.BoundField]:
        return [self[f"filler_{number}"] for number in range(1, self.filler_count + 1)]

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("way") == "fillers":
            for field in self.filler_fields():
                if self.cleaned_data.get(field.name) == "":
                    self.add_error(field.name, _("A name is missing. Please enter it."))
        return self.cleaned_data

    def wishes(self) -> Wishes:
        chosen = self.cleaned_data
        way = chosen.get("way", "sit_out")
        return Wishes(
            seed=chosen["seed"],
            by_standing=chosen.get("by_standing", ""),
            sitting_out=chosen["sitting_out"] if way == "sit_out" else self.plan.spare,
            fillers=[chosen[field.name] for field in self.filler_fields()] if way == "fillers" else [],
            odd_table=way if way in ("smaller", "larger") else "",
            table_size=chosen.get("table_size") or USUAL_SIZE,
        )

    def _ways(self) -> list[tuple[str, str]]:
        plan, room, ways = self.plan, self.plan.room, []
        if more := self.filler_count:
            label = ngettext(
                "%(count)s filler plays outside the ranking: %(tables)s",
                "%(count)s fillers play outside the ranking: %(tables)s",
                more,
            )
            ways.append(
                ("fillers", label % {"count": more, "tables": sizes_in_words(room.sizes(plan.heads + more))})
            )
        if fewer := room.sitters_needed(len(plan.present)):
            label = ngettext(
                "%(count)s player sits out: %(tables)s", "%(count)s players sit out: %(tables)s", fewer
            )
            tables = sizes_in_words(room.sizes(len(plan.present) - fewer))
            ways.append(("sit_out", label % {"count": fewer, "tables": tables}))
        for kind, sizes in plan.odd_sizes().items():
            facts = {"size": min(sizes) if kind == "smaller" else max(sizes), "tables": sizes_in_words(sizes)}
            ways.append((kind, _("Allow tables of %(size)s: %(tables)s") % facts))
        return ways

    def _sitter_choices(self) -> list[tuple[int, str]]:
        missed, choices = self.plan.rounds_missed(), []
        for one in self.plan.present:
            player = one.attendance.player
            if not one.attendance.ranked:
                note = _("filler")
            elif one.games_left == 0:
                note = _("has all games")
            else:
                note = _("has missed a round") if missed[player.pk] else ""
            choices.append((player.pk, f"{player} – {note}" if note else str(player)))
        return choices
