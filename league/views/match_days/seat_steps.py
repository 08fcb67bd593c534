"""The steps of every change of seats: read what it means for each player, then save."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from league.actions.match_days.seats import MayHaveBegun
from league.actions.results.previews import preview_of
from league.models import Change, Round
from league.queries.corrections.history import entries_for
from league.queries.match_days.loose_ends import still_seated
from league.queries.sheets.seats import known_next_deal, logged_whereabouts
from league.views.match_days.loose_ends import warn_of_seats
from league.web.access import actor


@dataclass
class SeatSteps:
    request: HttpRequest
    round: Round
    back_url: str
    saved_url: str = ""

    def run(
        self, action: Callable[[bool], Change], form: BaseForm | None = None, **pinned: object
    ) -> HttpResponse:
        """`action` is told whether the organiser vouches that play has not begun. Its refusals are passed on.

        What is saved is what was shown: the preview sends the `pinned` fields and its deal's number along.
        """
        if self.request.POST.get("step") == "save":
            return self._saved(action("not_begun" in self.request.POST))
        preview = partial(preview_of, sheet=None, seasons=(), public=False, by=actor(self.request))
        try:
            entry, doubt = preview(partial(action, False)).entry, ""
        except MayHaveBegun as question:
            entry, doubt = preview(partial(action, True)).entry, str(question)
        sheet, shown = entry.change.sheet, self.request.POST.copy()
        if form and (number := (entry.change.after or {}).get("number")):
            pinned[form.add_prefix("from_deal")] = number
        for name, value in pinned.items():
            shown[name] = str(value)
        context = {
            "day": self.round.match_day,
            "place": self._place(entry.change),
            "entry": entry,
            "doubt": doubt,
            "out_of_touch": sheet and known_next_deal(sheet) is None,
            "typed": _fields(shown),
            "as_typed": _fields(self.request.POST) if form else [],
            "back_url": self.back_url,
        }
        return render(self.request, "organiser/match_days/seat_preview.html", context)

    def _place(self, change: Change) -> str:
        return f"{self.round}, {change.sheet.table}" if change.sheet else str(self.round)

    def _saved(self, change: Change) -> HttpResponse:
        (entry,) = entries_for([change], public=False)
        messages.success(self.request, f"{self._place(change)}: {' '.join(entry.details)}")
        touched = logged_whereabouts(change.after)
        warn_of_seats(
            self.request, [one for one in still_seated(self.round.match_day) if one.player_id in touched]
        )
        return redirect(self.saved_url or self.back_url)


def _fields(data: QueryDict) -> list[tuple[str, str]]:
    own = ("csrfmiddlewaretoken", "step", "not_begun")
    return [(name, text) for name, texts in data.lists() if name not in own for text in texts]
