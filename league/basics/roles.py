from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Role(TextChoices):
    """What an account may do. The log stores the values."""

    SCOREKEEPER = "scorekeeper", _("Scorekeeper")
    ORGANISER = "organiser", _("Organiser")
    ADMIN = "admin", _("Admin")
