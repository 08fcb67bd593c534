from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.actions.players.details import Details, change_player
from league.actions.players.groups import group_named, is_unused, remove_group, rename_group
from league.admin.base import ByRelated, Editable, by_name
from league.basics.names import MAX_LENGTH
from league.basics.refusals import Refused
from league.forms.base.rows import RowsField
from league.models import Category, Club, Player, Revision
from league.web.access import actor, is_admin


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_LENGTH)


class PlayerForm(NameForm):
    addition = Player._meta.get_field("addition").formfield()
    club = forms.ModelChoiceField(
        Club.objects.order_by(by_name("name")),
        label=_("Club"),
        required=False,
        help_text=_("Club and categories also change in the player's open seasons, never in closed ones."),
    )
    categories = RowsField(
        Category.objects.all(), label=_("Categories"), required=False, widget=forms.CheckboxSelectMultiple
    )
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=2**62)


@admin.register(Player)
class PlayerAdmin(Editable):
    list_display = ["shown_name", "short_name", "club", "is_guest", "merged_into"]
    list_filter = ["is_guest", "anonymised", ("memberships__season", ByRelated), "club", "categories"]
    list_select_related = ["club", "merged_into"]
    search_fields = ["name", "addition", "short_name", "club__name"]
    ordering = [by_name("name")]
    fields = ["name", "addition", "short_name", "club", "categories", "is_guest", "anonymised", "merged_into"]
    added_on = "new_player"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        players: QuerySet[Player] = super().get_queryset(request)
        return players.annotate(seen=Subquery(Revision.objects.values("number")[:1]))

    @admin.display(description=_("name"), ordering=by_name("name"))
    def shown_name(self, player: Player) -> str:
        return player.full_name

    def pages(self, player: Player) -> Iterator[tuple[object, str]]:
        yield _("sheets"), reverse("admin:league_sheet_changelist", query={"stints__player": player.pk})
        yield _("Privacy"), reverse("player_privacy", args=[player.pk])
        if not player.is_guest:
            yield _("Merge two players"), reverse("merge_players", args=[player.pk])

    def has_change_permission(self, request: HttpRequest, player: Any = None) -> bool:
        return is_admin(request) and not (player and (player.anonymised or player.merged_into_id))

    def edit_form(self, data: Any, player: Any) -> forms.Form:
        return PlayerForm(data, initial=forms.model_to_dict(player) | {"seen": player.seen})

    def act(self, request: HttpRequest, form: Any, player: Player) -> Player:
        typed = form.cleaned_data
        club, categories = typed["club"], [category.pk for category in typed["categories"]]
        details = Details(typed["name"], typed["addition"], club.name if club else "", categories)
        open_seasons = list(player.memberships.filter(season__closed=False).values_list("season", flat=True))
        regrouped = {"club", "categories"} & set(form.changed_data)
        return change_player(
            player=player,
            details=details,
            seasons=open_seasons if regrouped else [],
            by=replace(actor(request), seen=typed["seen"]),
        )


@admin.register(Club, Category)
class GroupAdmin(Editable):
    list_display = ["name", "members"]
    search_fields = ["name"]
    ordering = [by_name("name")]
    fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        members = Count("player", filter=Q(player__merged_into=None))
        groups: QuerySet[Any] = super().get_queryset(request).annotate(member_count=members)
        return groups

    @admin.display(description=_("players"), ordering="member_count")
    def members(self, group: Any) -> int:
        return int(group.member_count)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_admin(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_admin(request) and obj is not None and is_unused(obj)

    def edit_form(self, data: Any, group: Any) -> forms.Form:
        return NameForm(data, initial={"name": group and group.name})

    def act(self, request: HttpRequest, form: Any, group: Any) -> Any:
        name, by = form.cleaned_data["name"], actor(request)
        if group is None:
            return group_named(self.model, name=name, by=by)
        rename_group(group=group, name=name, by=by)
        return group

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if request.method != "POST" or not is_admin(request):
            return super().delete_view(request, object_id, extra_context)
        group = self.found(request, object_id)
        try:
            remove_group(group=group, by=actor(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(f"admin:league_{self.opts.model_name}_changelist")
        return self.response_delete(request, str(group), int(object_id))
