"""Accounts in the Django admin: to look at. They are changed on the people pages, which check and log."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as _registers_groups  # noqa: F401
from django.contrib.auth.models import Group
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.web.access import require_admin
from tracker.accounts.roles import role_of
from tracker.models import User

admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["username", "role", "is_active", "last_login"]
    list_filter = ["is_active", "is_superuser", "seasons"]
    search_fields = ["username"]
    ordering = ["username"]
    actions = None

    @admin.display(description=_("Role"))
    def role(self, user: User) -> str:
        return str(role_of(user).label)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *a: Any, **k: Any) -> Any:
        user = self.get_object(request, object_id) if object_id else None
        return redirect("person", user.pk) if user else redirect("people")


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))
    require_admin(request)
    return redirect("admin:index" if request.user.is_staff else "account")


def admin_password(request: HttpRequest) -> HttpResponse:
    return redirect("account")


# One page signs in and one changes a password, so that nothing gets past their throttle or the log.
admin.site.login = admin_sign_in  # type: ignore[assignment]
admin.site.password_change = admin_password  # type: ignore[assignment]
