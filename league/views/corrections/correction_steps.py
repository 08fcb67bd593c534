"""The steps of every correction: fill in, look at the preview, save."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.results.previews import preview_of
from league.actions.sheets.correcting import Overtaken, table_may_correct
from league.actions.writing import Actor
from league.basics.change_kinds import action_label
from league.basics.refusals import Refused
from league.forms.corrections.changes import ReasonForm
from league.models import Change, Deal, Season, Sheet
from league.queries.base.site import current_revision
from league.queries.base.visibility import is_public
from league.queries.corrections.history import change_saved_as, entries_for
from league.queries.players.hidden_names import public_texts
from league.queries.sheets.record import Record, record_of
from league.web import access


@dataclass
class Visit:
    """Someone on a sheet's correction pages: an organiser, or whoever holds the table link."""

    request: HttpRequest
    record: Record
    at_table: bool
    revision: int

    @classmethod
    def of(cls, request: HttpRequest, sheet_id: UUID | None = None, key: str = "") -> "Visit":
        revision = current_revision().number
        sheet = (
            access.sheet_for_corrector(request, sheet_id) if sheet_id else access.sheet_for_scorekeeper(key)
        )
        return cls(request, record_of(sheet), at_table=sheet_id is None, revision=revision)

    @property
    def sheet(self) -> Sheet:
        return self.record.sheet

    @property
    def by(self) -> Actor:
        """Through the table link, an account has the link's rights and no more."""
        actor = access.actor(self.request)
        return replace(actor, via=Change.Via.TABLE) if self.at_table else actor

    @property
    def may_edit(self) -> bool:
        if self.at_table:
            return table_may_correct(self.sheet)
        return not (self.sheet.voided or (self.sheet.season and self.sheet.season.closed))

    @property
    def overview_url(self) -> str:
        return self.url("table_corrections" if self.at_table else "sheet_corrections")

    @property
    def insert_url(self) -> str:
        return self.url("table_insert_deal" if self.at_table else "insert_deal")

    def url(self, name: str, *arguments: int) -> str:
        return reverse(name, args=[self.sheet.key if self.at_table else self.sheet.public_id, *arguments])

    def deal(self, deal_id: int) -> Deal:
        return get_object_or_404(self.sheet.deals, pk=deal_id)

    def form(self, kind: Callable[..., Any], *arguments: Any) -> Any:
        return kind(self.request.POST or None, *arguments, initial={"seen": self.revision})

    def steps(
        self, form: ReasonForm, action: Callable[[], Change], template: str, **context: Any
    ) -> HttpResponse:
        season = self.sheet.season
        shown = [season] if season and (not self.at_table or is_public(self.sheet)) else []
        steps = Steps(self.request, self.by, self.overview_url, self.sheet, shown, public=self.at_table)
        return steps.run(form, action, template, visit=self, sheet=self.sheet, **context)


@dataclass
class Steps:
    """`seasons` are those whose ranks the preview shows, as the public sees them if `public`."""

    request: HttpRequest
    by: Actor
    back_url: str
    sheet: Sheet | None
    seasons: Sequence[Season]
    public: bool = False

    def run(
        self, form: ReasonForm, action: Callable[[], Change], template: str, **context: Any
    ) -> HttpResponse:
        def page(name: str, **more: Any) -> HttpResponse:
            return render(self.request, name, {"form": form, "back_url": self.back_url, **context, **more})

        step = self.request.POST.get("step")
        if not form.is_valid() and (saved := self._sent_before(form)):
            return self._saved(saved)
        if not form.is_valid() or step == "edit":
            return page(template)
        try:
            if step == "save":
                return self._saved(action())
            preview = preview_of(
                action, sheet=self.sheet, seasons=self.seasons, public=self.public, by=self.by
            )
        except Refused as refusal:
            if saved := self._sent_before(form):
                return self._saved(saved)
            if not isinstance(refusal, Overtaken):
                form.show(refusal)
                return page(template)
            form.catch_up(refusal)
            return page(template, meanwhile=entries_for(refusal.changes, public=self.public))
        return page(
            "organiser/corrections/preview.html",
            preview=preview,
            typed=self._typed(),
            save_id=uuid4(),
            public_reason=public_texts()(preview.entry.reason) if self.sheet and not self.public else "",
        )

    def _typed(self) -> list[tuple[str, str]]:
        own = ("csrfmiddlewaretoken", "step", "save_id")
        return [
            (name, text) for name, texts in self.request.POST.lists() if name not in own for text in texts
        ]

    def _sent_before(self, form: ReasonForm) -> Change | None:
        """What the first of two taps on the save button did."""
        save_id = form.is_bound and form.cleaned_data.get("save_id")
        return change_saved_as(str(save_id), self.sheet) if save_id else None

    def _saved(self, change: Change) -> HttpResponse:
        saved = _("Saved: %(what)s.") % {"what": action_label(change.action)}
        messages.success(self.request, _("The change is reverted.") if change.reverts_id else saved)
        return redirect(self.back_url)
