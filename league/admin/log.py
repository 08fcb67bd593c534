from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.admin.base import BackOffice
from league.basics.change_kinds import ChangeKind, action_label
from league.basics.names import sort_key
from league.models import Change, Objection
from league.queries.results.log import REVERTIBLE, for_display, log_entries


class ActionFilter(admin.SimpleListFilter):
    title = _("what")
    parameter_name = "action"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        logged = Change.objects.order_by().values_list("action", flat=True).distinct()
        return sorted(
            ((action, action_label(action)) for action in logged), key=lambda pair: sort_key(pair[1])
        )

    def queryset(self, request: HttpRequest, queryset: QuerySet[Change]) -> QuerySet[Change]:
        return queryset.filter(action=self.value()) if self.value() in ChangeKind.values else queryset


@admin.register(Change)
class ChangeAdmin(BackOffice):
    list_display = ["at", "what", "user", "via", "reason", "about"]
    list_filter = ["season", "via", ActionFilter]
    search_fields = ["reason", "user__username", "player__name", "sheet__stints__player__name"]
    deal_number = "deal__number"
    date_hierarchy = "at"
    ordering = ["-revision", "-id"]
    show_full_result_count = False
    fields = ["in_words", "season", "sheet", "deal", "player"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Change]:
        return for_display(super().get_queryset(request)).select_related("season")

    @admin.display(description=_("what"))
    def what(self, change: Change) -> str:
        return action_label(change.action)

    @admin.display(description=_("Concerns"))
    def about(self, change: Change) -> str:
        return ", ".join(map(str, filter(None, [change.season, change.sheet, change.deal, change.player])))

    @admin.display(description=_("what"))
    def in_words(self, change: Change) -> str:
        return render_to_string("admin/league/entry.html", {"entry": log_entries([change], public=False)[0]})

    def pages(self, change: Change) -> Iterator[tuple[object, str]]:
        if change.action in REVERTIBLE and not change.reverted_by.exists():
            yield _("Revert"), reverse("revert_change", args=[change.pk])


@admin.register(Objection)
class ObjectionAdmin(BackOffice):
    list_display = fields = ("raised_at", "on_sheet", "deal", "note", "answer", "answered_at")
    list_filter = [
        "deal__sheet__table__round__match_day__season",
        ("answered_at", admin.EmptyFieldListFilter),
    ]
    list_select_related = ["deal__sheet__table__round__match_day"]
    search_fields = ["note", "answer", "deal__sheet__stints__player__name"]
    deal_number = "deal__number"
    ordering = ["-raised_at"]

    @admin.display(description=_("sheet"))
    def on_sheet(self, objection: Objection) -> str:
        return str(objection.deal.sheet)

    def pages(self, objection: Objection) -> Iterator[tuple[object, str]]:
        yield _("Answer it"), reverse("answer_objection", args=[objection.pk])
