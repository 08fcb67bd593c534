from django.urls import path

from league.views.pending import pending

urlpatterns = [
    path("imprint/", pending, name="imprint"),
    path("privacy/", pending, name="privacy"),
    path("organise/site/", pending, name="site_settings"),
    path("organise/players/<int:player_id>/privacy/", pending, name="player_privacy"),
    path("organise/sheets/<uuid:sheet_id>/links/", pending, name="sheet_links"),
]
