"""One's own account, and the admin's pages about everyone's."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.basics.names import sort_key
from league.basics.refusals import Refused
from league.views.base.organising import form_page, refusal_on
from league.web.access import actor, require_account, require_admin
from league.web.hosts import reachable_url
from league.web.qr import qr_svg
from league.web.throttle import PASSWORDS
from tracker.accounts.actions import change_account, change_password, invite, make_link, set_active, state_of
from tracker.accounts.forms import AccountForm, ChangePasswordForm, PersonForm
from tracker.accounts.links import link_ends, link_path
from tracker.accounts.roles import role_of
from tracker.models import User


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    require_account(request)
    user = User.objects.get(pk=request.user.pk or 0)
    form = ChangePasswordForm(request.POST if request.method == "POST" else None, user)
    if form.is_bound:
        try:
            # Whoever finds a signed-in phone must not be able to guess its password here.
            PASSWORDS.require(request)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("account")
        if form.is_valid():
            with refusal_on(form):
                change_password(user=user, password=form.cleaned_data["password"], by=actor(request))
                update_session_auth_hash(request, user)
                messages.success(request, _("The password is changed. Other devices are signed out."))
                return redirect("account")
        if form.has_error("current", "wrong"):
            PASSWORDS.count(request)
    return render(request, "accounts/account.html", {"form": form, "role": role_of(user)})


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    form = PersonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect("person", invite(**form.cleaned_data, by=actor(request)).pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    users = User.objects.prefetch_related("seasons", "user_permissions__content_type")
    in_order = sorted(users, key=lambda user: (not user.is_active, sort_key(user.username)))
    rows = [(user, role_of(user)) for user in in_order]
    return render(request, "accounts/people.html", {"form": form, "rows": rows})


@never_cache
def person(request: HttpRequest, user_id: int) -> HttpResponse:
    user = _person(request, user_id)
    stored = {
        "username": user.username,
        "role": role_of(user),
        "seasons": user.seasons.all(),
        "seen": state_of(user),
    }
    form = AccountForm(request.POST if request.method == "POST" else None, initial=stored)
    if form.is_valid():
        try:
            change_account(user=user, **form.cleaned_data, by=actor(request))
        except Refused as refusal:
            form.add_error(None, str(refusal))
            user.refresh_from_db()
        else:
            messages.success(request, _("Saved."))
            return redirect("account" if user == request.user else "people")
    context = {"form": form, "person": user}
    if path := link_path(user):
        url = reachable_url(request, path)
        context |= {"url": url, "qr": qr_svg(url), "link_ends": link_ends(user)}
    return render(request, "accounts/person.html", context)


@require_POST
def new_link(request: HttpRequest, user_id: int) -> HttpResponse:
    try:
        make_link(user=_person(request, user_id), by=actor(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("person", user_id)


@require_POST
def activate(request: HttpRequest, user_id: int) -> HttpResponse:
    return _switch(request, user_id, active=True)


@form_page
def deactivate(request: HttpRequest, user_id: int) -> HttpResponse:
    if request.method == "POST":
        return _switch(request, user_id, active=False)
    return render(request, "accounts/deactivate.html", {"person": _person(request, user_id)})


def _switch(request: HttpRequest, user_id: int, *, active: bool) -> HttpResponse:
    try:
        set_active(user=_person(request, user_id), active=active, by=actor(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("person", user_id)


def _person(request: HttpRequest, user_id: int) -> User:
    require_admin(request)
    return get_object_or_404(User, pk=user_id)
