from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Min
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from league.basics.names import MAX_LENGTH
from league.forms.base.rows import RowsField
from league.models import Player


class GuestsField(RowsField):
    def label_from_instance(self, guest: Any) -> str:
        played = date_format(timezone.localdate(guest.played), "SHORT_DATE_FORMAT") if guest.played else ""
        return ", ".join(filter(None, [guest.name, played]))


class SamePersonForm(forms.Form):
    """Asks which guests of friendly games are this person too."""

    def __init__(self, data: Any, guests: Sequence[Player], **options: Any) -> None:
        super().__init__(data, **options)
        rows = Player.objects.filter(pk__in=[guest.pk for guest in guests]).order_by("pk")
        self.fields["guests"] = GuestsField(
            rows.annotate(played=Min("stints__sheet__started_at")),
            label=_("The same person, as a guest in friendly games"),
            required=False,
            # A first name alone may be anyone's.
            initial=[guest for guest in guests if " " in guest.name],
            widget=forms.CheckboxSelectMultiple if guests else forms.MultipleHiddenInput,
        )


class ShortNameForm(SamePersonForm):
    short_name = forms.CharField(
        label=_("Short name"),
        help_text=_("Such as “Franz H.”. Leave it empty to show the full name."),
        required=False,
        max_length=MAX_LENGTH,
    )


class AnonymiseForm(SamePersonForm):
    also = forms.CharField(
        label=_("Former names and nicknames"),
        help_text=_("With commas between them. They are taken out of reasons and notes too."),
        required=False,
        max_length=500,
    )
    understood = forms.BooleanField(label=_("I know that this cannot be undone."))

    def __init__(self, data: Any, guests: Sequence[Player], **options: Any) -> None:
        super().__init__(data, guests, **options)
        self.order_fields(["guests"])

    def clean_also(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["also"].split(",") if name.strip()]
