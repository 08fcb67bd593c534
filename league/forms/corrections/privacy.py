import hashlib
from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Min, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from league.actions.corrections.privacy import anonymous_name
from league.basics.names import MAX_LENGTH
from league.forms.base.rows import RowsField
from league.models import Player
from league.queries.corrections.mentions import Passage, doubts_in, mentions, sure_changes_in
from league.queries.corrections.personal_data import with_duplicates
from league.queries.corrections.same_person import accounts_named_like, objections_perhaps_by
from league.queries.players.roster import Roster


class GuestsField(RowsField):
    def label_from_instance(self, guest: Any) -> str:
        played = date_format(timezone.localdate(guest.played), "SHORT_DATE_FORMAT") if guest.played else ""
        return ", ".join(filter(None, [guest.name, played]))


class SamePersonForm(forms.Form):
    """Asks which guests of friendly games are this person too."""

    def __init__(self, data: Any, player: Player, guests: Sequence[Player], **options: Any) -> None:
        super().__init__(data, **options)
        roster = Roster(with_duplicates([player]))
        rows = Player.objects.filter(pk__in=[guest.pk for guest in guests]).order_by("pk")
        self.fields["guests"] = GuestsField(
            rows.annotate(played=Min("stints__sheet__started_at")),
            label=_("The same person, as a guest in friendly games"),
            required=False,
            # A first name alone, or a similar name, may be anyone's.
            initial=[guest for guest in guests if " " in guest.name and roster.bearers(guest.name)],
            widget=forms.CheckboxSelectMultiple if guests else forms.MultipleHiddenInput,
        )


class ShortNameForm(SamePersonForm):
    short_name = forms.CharField(
        label=_("Short name"),
        help_text=_("Such as “Franz H.”. Leave it empty to show the full name."),
        required=False,
        max_length=MAX_LENGTH,
    )


class ObjectionsField(RowsField):
    def label_from_instance(self, objection: Any) -> str:
        return (
            f"{date_format(timezone.localdate(objection.raised_at), 'SHORT_DATE_FORMAT')}: {objection.note}"
        )


class ExportForm(SamePersonForm):
    def __init__(self, data: Any, player: Player, guests: Sequence[Player], **options: Any) -> None:
        super().__init__(data, player, guests, **options)
        accounts = accounts_named_like(with_duplicates([player]))
        self.fields["accounts"] = _ticks(RowsField, accounts, _("This person's account"))


class AnonymiseForm(ExportForm):
    """Its questions follow from the ticked guests and the nicknames. `shown` is what the page listed."""

    also = forms.CharField(
        label=_("Former names and nicknames"),
        help_text=_("With commas between them. They are taken out of reasons and notes too."),
        required=False,
        max_length=500,
    )
    understood = forms.BooleanField(label=_("I know that this cannot be undone."))
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, player: Player, guests: Sequence[Player], **options: Any) -> None:
        super().__init__(data, player, guests, **options)
        ticked = {str(pk) for pk in self["guests"].value() or ()}
        rows = with_duplicates([player, *(guest for guest in guests if str(guest.pk) in ticked)])
        found = mentions(rows, also=_names(self["also"].value() or ""), shown=anonymous_name(player))
        self.sure_changes, self.doubts = sure_changes_in(found), doubts_in(found)
        self.fields["accounts"].help_text = _(
            "A ticked account gets a user name like “anonym.7”, and the log forgets its earlier ones. "
            "Its password and role stay."
        )
        self.fields["objections"] = _ticks(
            ObjectionsField, objections_perhaps_by(rows, found), _("Objections that this person wrote")
        )
        self.fields["objections"].help_text = _(
            "The whole text of a ticked objection is erased, as it may hold a phone number or an address. "
            "Its answer stays."
        )
        self.fields |= {f"meant_{doubt.key}": _question(doubt) for doubt in self.doubts}
        self.order_fields(["guests", "also", *(name for name in self.fields if name != "understood")])
        listed = hashlib.sha256(repr(self.sure_changes).encode()).hexdigest() if self.sure_changes else ""
        self.initial["shown"] = listed
        self.saw_other_texts = self.is_bound and data.get("shown", "") != listed
        if self.is_bound:
            self.data = data.copy()
            self.data["shown"] = listed

    def clean_also(self) -> list[str]:
        return _names(self.cleaned_data["also"])

    def clean(self) -> None:
        if self.saw_other_texts:
            raise forms.ValidationError(
                _("Nothing is changed yet. The list of texts that lose the name is new: please read it.")
            )

    def choices(self) -> dict[str, Any]:
        """The arguments of `anonymise_player`."""
        typed = self.cleaned_data
        meant = {doubt.key: typed[f"meant_{doubt.key}"] == "yes" for doubt in self.doubts}
        return {name: typed[name] for name in ("guests", "also", "accounts", "objections")} | {"meant": meant}


def _names(typed: str) -> list[str]:
    return [name.strip() for name in typed.split(",") if name.strip()]


def _ticks(kind: type[RowsField], rows: QuerySet[Any], label: Any) -> RowsField:
    widget = forms.CheckboxSelectMultiple if rows else forms.MultipleHiddenInput
    return kind(rows, label=label, required=False, widget=widget)


def _question(doubt: Passage) -> forms.ChoiceField:
    before, after = doubt.text[: doubt.found.start], doubt.text[doubt.found.end :]
    asked = _("What does the marked word mean?")
    return forms.ChoiceField(
        label=format_html("{} <q>{}<mark>{}</mark>{}</q>", asked, before, doubt.word, after),
        choices=[
            ("yes", _("It means this person. The text becomes: %(text)s") % {"text": doubt.redacted}),
            ("no", _("It means something or someone else, and stays.")),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": _("Please say what this word means here.")},
    )
