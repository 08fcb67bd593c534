from django import forms
from django.utils.translation import gettext_lazy as _

from league.models import SiteSettings


class SiteForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SiteSettings
        fields = ["name", "guests_may_start", "may_be_indexed", "imprint", "privacy_notice"]
        labels = {
            "name": _("Name of the site"),
            "guests_may_start": _("Guests may start friendly games"),
            "may_be_indexed": _("Search engines may list pages with names"),
            "imprint": _("Imprint"),
            "privacy_notice": _("Privacy notice"),
        }
        help_texts = {
            "guests_may_start": _("Without an account. They see none of the league’s players."),
            "may_be_indexed": _("Ask the players first. Files and table links are never listed."),
            "imprint": _("Who runs this site: name, address, e-mail and, for a club, its register number."),
            "privacy_notice": _("Who is responsible, why results are published, and where to object."),
        }
        widgets = {name: forms.Textarea({"rows": 7}) for name in ("imprint", "privacy_notice")}
