from django.urls import path

from league.views import links, privacy, site

urlpatterns = [
    path("imprint/", site.imprint, name="imprint"),
    path("privacy/", site.privacy, name="privacy"),
    path("robots.txt", site.robots, name="robots"),
    path("organise/site/", site.edit_site, name="site_settings"),
    path("organise/privacy/", privacy.find_person, name="find_person"),
    path("organise/players/<int:player_id>/privacy/", privacy.player_privacy, name="player_privacy"),
    path("organise/players/<int:player_id>/anonymise/", privacy.anonymise, name="anonymise_player"),
    path("organise/players/<int:player_id>/data.json", privacy.export_player, name="export_player"),
    path("organise/sheets/<uuid:sheet_id>/links/", links.sheet_links, name="sheet_links"),
]
