from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from league.basics.roles import Role
from league.forms.base.rows import RowsField
from league.models import Season
from league.web.throttle import PASSWORDS
from tracker.accounts.actions import user_named
from tracker.models import User

ROLE_CHOICES = [
    (Role.SCOREKEEPER, _("Scorekeeper: starts sheets and corrects their own friendly games")),
    (Role.ORGANISER, _("Organiser: also starts seasons and runs their own")),
    (Role.ADMIN, _("Admin: may do everything")),
]


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The user name or the password is wrong."),
    }

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = user_named(typed)
        return user.username if user else typed.lower()

    def clean(self) -> dict[str, Any]:
        """Raises `Throttled` before the password is looked at."""
        assert self.request is not None
        PASSWORDS.require(self.request, self.cleaned_data.get("username", ""))
        return super().clean()


def username_field() -> forms.CharField:
    return UsernameField(
        label=_("User name"),
        help_text=_("One word, such as franz.huber"),
        max_length=150,
        validators=[User.username_validator],
    )


def password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, help_text=help_text, strip=False, max_length=200, widget=widget)


class NewPasswordForm(forms.Form):
    password = password_field(
        _("New password"),
        "new-password",
        _("At least 8 characters. A few words in a row are easy to remember."),
    )
    repeated = password_field(_("The same again"), "new-password")

    def __init__(self, data: Any, user: User | None = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, self.user or User(username=self.cleaned_data.get("username", "")))
        return password

    def clean_repeated(self) -> str:
        repeated: str = self.cleaned_data["repeated"]
        if repeated != self.cleaned_data.get("password", repeated):
            raise forms.ValidationError(_("The two passwords differ."))
        return repeated


class FirstAdminForm(NewPasswordForm):
    username = username_field()
    field_order = ["username"]


class ChangePasswordForm(NewPasswordForm):
    current = password_field(_("Current password"), "current-password")
    field_order = ["current"]

    def clean_current(self) -> None:
        if not (self.user and self.user.check_password(self.cleaned_data["current"])):
            raise forms.ValidationError(_("This is not the current password."), code="wrong")


class PersonForm(forms.Form):
    username = username_field()
    role = forms.TypedChoiceField(
        label=_("Role"), choices=ROLE_CHOICES, coerce=Role, initial=Role.SCOREKEEPER, widget=forms.RadioSelect
    )
    seasons = RowsField(
        Season.objects.all(),
        label=_("Organises these seasons"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not Season.objects.exists():
            del self.fields["seasons"]


class AccountForm(PersonForm):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
