"""What all models share in the admin: Django's own ways to write are off, and search knows umlauts."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import AdminErrorList, AdminForm
from django.contrib.admin.utils import get_fields_from_path, unquote
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Lower, Replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from league.basics.names import matches, sort_key
from league.basics.refusals import Refused
from league.models import Deal
from league.queries.base.visibility import outside_regulars
from league.web.access import is_admin

MAX_SEARCH_WORDS = 8


class ByRelated(admin.RelatedFieldListFilter):
    """Titled by the related model, for a foreign key that has no translated name of its own."""

    def __init__(self, field: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(field, *args, **kwargs)
        self.title = field.related_model._meta.verbose_name

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        ordering = self.field_admin_ordering(field, request, model_admin)
        listed = outside_regulars(field.related_model)
        return list(field.get_choices(include_blank=False, limit_choices_to=listed, ordering=ordering))


def link(label: object, route: str, *arguments: object) -> str:
    return format_html('<a href="{}">{}</a>', reverse(route, args=arguments), label)


def by_name(field: str) -> Any:
    """Öller under O, on both databases."""
    ordered: Any = F(field)
    for letter in "ÄÖÜäöüß":
        ordered = Replace(ordered, Value(letter), Value(sort_key(letter)))
    return Lower(ordered)


class ReadOnly:
    """Only admins come in: permissions on single models would let an organiser see others' seasons."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return is_admin(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_admin(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Lines(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    """`related` is what its rows need to be shown without a query each."""

    template = "admin/league/lines.html"
    related: tuple[str, ...] = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related(*self.related or [None])

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields


class BackOffice(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """`fields` must be listed, so that a key never shows by default. `added_on` is a page that adds one."""

    actions = None
    list_per_page = 50
    change_form_template = "admin/league/record.html"
    added_on = ""
    # Where set, a small number in the search is that of a deal.
    deal_number = ""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(outside_regulars(self.model))

    def pages(self, obj: Any) -> Iterable[tuple[object, str]]:
        """The labels and addresses of the site's pages that show or change this object."""
        return []

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.added_on) and is_admin(request)

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *_: Any, **__: Any) -> Any:
        if object_id is None and self.added_on:
            return redirect(self.added_on)
        # Django's own saving must never run: "save as new" would ask only for the right to add.
        if request.method == "POST":
            raise PermissionDenied
        return super().changeform_view(request, object_id)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        """Django's own history stays empty, because it would keep names."""
        name = self.opts.model_name
        only = (
            f"?{name}={self.found(request, object_id).pk}"
            if name in ("season", "sheet", "deal", "player")
            else ""
        )
        return redirect(reverse("admin:league_change_changelist") + only)

    def render_change_form(self, request: HttpRequest, context: Any, *arguments: Any, **named: Any) -> Any:
        context["pages"] = list(self.pages(context["original"])) if context["original"] else []
        return super().render_change_form(request, context, *arguments, **named)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        words, paths = search_term.split()[:MAX_SEARCH_WORDS], self.search_fields
        texts = {path: _stored_texts(self.model, path) for path in paths} if words else {}
        for word in words:
            if self.deal_number and re.fullmatch("[0-9]{1,3}", word):
                queryset = queryset.filter(**{self.deal_number: int(word)})
                continue
            # As the list itself names a deal: “Deal 12”.
            if self.deal_number and word.lower() == str(Deal._meta.verbose_name).lower():
                continue
            anywhere = Q(pk__in=[])
            for path in paths:
                found = [text for text in texts[path] if matches(word, text)]
                anywhere |= Q(pk__in=self.model.objects.filter(**{f"{path}__in": found}).values("pk"))
            queryset = queryset.filter(anywhere)
        return queryset, False

    def found(self, request: HttpRequest, object_id: str) -> Any:
        if (obj := self.get_object(request, unquote(object_id))) is None:
            raise Http404
        return obj


class Editable(BackOffice):
    """Its change form is a plain form, and saving it calls an action."""

    def edit_form(self, data: Any, obj: Any) -> forms.Form:
        raise NotImplementedError

    def act(self, request: HttpRequest, form: Any, obj: Any) -> Any:
        """Returns the object that it made or changed."""
        raise NotImplementedError

    def show(self, form: Any, refusal: Refused) -> None:
        form.add_error(None, str(refusal))

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_admin(request)

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *_: Any, **__: Any) -> Any:
        obj = self.found(request, object_id) if object_id else None
        may_add = self.has_add_permission(request) and not self.added_on
        if not (self.has_change_permission(request, obj) if obj else may_add):
            return super().changeform_view(request, object_id)
        form = self.edit_form(request.POST or None, obj)
        if form.is_valid():
            try:
                saved = self.act(request, form, obj)
            except Refused as refusal:
                self.show(form, refusal)
            else:
                return self.response_change(request, saved) if obj else self.response_add(request, saved)
        context = {
            **self.admin_site.each_context(request),
            "title": str(obj or self.opts.verbose_name),
            "adminform": AdminForm(form, [(None, {"fields": list(form.fields)})], {}),  # type: ignore[arg-type]
            "errors": AdminErrorList(form, []),  # type: ignore[arg-type]
            "object_id": object_id,
            "original": obj,
            "is_popup": False,
            "inline_admin_formsets": [],
            "media": self.media,
            "preserved_filters": self.get_preserved_filters(request),
        }
        return self.render_change_form(request, context, add=obj is None, change=obj is not None, obj=obj)


def _stored_texts(model: Any, path: str) -> set[str]:
    field: Any = get_fields_from_path(model, path)[-1]
    return set(field.model.objects.order_by().values_list(field.name, flat=True).distinct())
