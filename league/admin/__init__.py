"""The back office. It finds and shows everything, and writes only through actions."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from league.admin import log, players, seasons, sheets

__all__ = ["log", "players", "seasons", "sheets"]

admin.site.site_header = admin.site.site_title = _("Back office")
admin.site.index_title = _("Overview")
admin.site.index_template = "admin/league/index.html"
# The lists need the width.
admin.site.enable_nav_sidebar = False
