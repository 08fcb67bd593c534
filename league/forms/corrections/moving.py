"""Asks on which match day a friendly sheet is to count, and who its guests are."""

import datetime
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.basics.dates import evening_date
from league.forms.corrections.changes import ReasonForm
from league.forms.names import MAX_TYPED, TypedName
from league.models import MatchDay, Player, Season
from league.queries.players.name_matches import Newcomer
from league.queries.players.roster import Roster
from league.queries.seasons.days import days_up_to
from league.queries.sheets.counting import guests_on
from league.queries.sheets.record import Record


class IntoSeasonForm(ReasonForm):
    def __init__(self, data: Any, record: Record, seasons: Sequence[Season], **arguments: Any) -> None:
        super().__init__(data, **arguments)
        self._days: dict[str, tuple[Season, MatchDay | datetime.date]] = {}
        played_on = evening_date(record.sheet.started_at)
        choices = [("", "–"), *((season.name, self._day_choices(season, played_on)) for season in seasons)]
        guests = {f"guest_{stint.player_id}": stint.player for stint in guests_on(record)}
        self.add_first(
            day=forms.ChoiceField(label=_("Season and match day"), choices=choices),
            **{field: _name_field(guest) for field, guest in guests.items()},
        )
        if not self.is_bound:
            # The names are known before anything is sent, so their questions can be asked at once.
            self.data = {field: guest.full_name for field, guest in guests.items()}
        roster = Roster()
        self._names = {
            guest.pk: TypedName(self, field, roster, confirm_new=True) for field, guest in guests.items()
        }

    @property
    def destination(self) -> tuple[Season, MatchDay | datetime.date]:
        return self._days[self.cleaned_data["day"]]

    @property
    def meant(self) -> dict[int, Player | Newcomer]:
        return {guest: who for guest, name in self._names.items() if (who := name.meant())}

    def _day_choices(self, season: Season, played_on: datetime.date) -> list[tuple[str, str]]:
        """Latest first. The evening on which the sheet began is offered even if it is no match day yet."""
        days = days_up_to(season, evening_date())
        offered: list[tuple[str, MatchDay | datetime.date, str]] = [
            (str(day.pk), day, str(day)) for day in days
        ]
        if all(day.date != played_on for day in days):
            label = _("%(date)s (new match day)") % {"date": date_format(played_on, "SHORT_DATE_FORMAT")}
            offered.insert(0, (f"new-{season.pk}", played_on, label))
        self._days |= {value: (season, day) for value, day, _label in offered}
        return [(value, f"{label} · {season}") for value, _day, label in offered]


def _name_field(guest: Player) -> forms.Field:
    label = _("The league's name for “%(name)s”") % {"name": guest.full_name}
    return forms.CharField(label=label, initial=guest.full_name, max_length=MAX_TYPED)
