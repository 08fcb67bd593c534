"""The ways in: a password, a one-time link, and the link that makes the first admin."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from league.basics.refusals import Refused
from league.web.throttle import PASSWORDS, Throttled
from tracker.accounts.actions import add_first_admin, use_link
from tracker.accounts.first_admin import first_admin_path
from tracker.accounts.forms import FirstAdminForm, NewPasswordForm, SignInForm
from tracker.accounts.links import user_with_link
from tracker.accounts.roles import active_admins
from tracker.models import User


class SignInView(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(request, *args, **kwargs)
        except Throttled:
            context = {"minutes": PASSWORDS.minutes}
            return render(request, "accounts/locked_out.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)

    def form_valid(self, form: Any) -> HttpResponse:
        PASSWORDS.forgive(self.request, form.cleaned_data["username"])
        # Django leaves expired sessions in the database until it is asked.
        self.request.session.clear_expired()
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        PASSWORDS.count(self.request, form.cleaned_data.get("username", ""))
        return super().form_invalid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(has_admin=active_admins().exists(), **kwargs)


def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, first_admin_path() or ""):
        return _dead_link(request)
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            user = add_first_admin(
                username=form.cleaned_data["username"], password=form.cleaned_data["password"]
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            _let_in(request, user)
            return redirect("organise")
    return render(request, "accounts/first_admin.html", {"form": form})


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link does not use it up: messengers open links to show a preview."""
    if (person := user_with_link(token)) is None:
        return _dead_link(request)
    form = NewPasswordForm(request.POST if request.method == "POST" else None, person)
    if not form.is_valid():
        return render(request, "accounts/welcome.html", {"form": form, "person": person})
    try:
        _let_in(request, use_link(token=token, password=form.cleaned_data["password"]))
    except Refused:
        return _dead_link(request)
    return redirect("home")


def _let_in(request: HttpRequest, user: User) -> None:
    PASSWORDS.forgive(request, user.username, everywhere=True)
    login(request, user)
    messages.success(request, _("You are signed in as %(name)s.") % {"name": user.username})


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=HTTPStatus.NOT_FOUND)
