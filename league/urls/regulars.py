from django.urls import path

from league.views.regulars import founding, settings, tally
from league.views.sheets import table_offline

urlpatterns = [
    path("s/", founding.found, name="found_regulars"),
    path("s/worker.js", table_offline.regulars_worker, name="regulars_worker"),
    path("s/<slug:key>/", tally.tally, name="regulars"),
    path("s/<slug:key>/money/", tally.money, name="regulars_money"),
    path("s/<slug:key>/games/", tally.games, name="regulars_games"),
    path("s/<slug:key>/games.<slug:extension>", tally.download, name="regulars_file"),
    path("s/<slug:key>/settings/", settings.settings, name="regulars_settings"),
    path("s/<slug:key>/names/", settings.names, name="regulars_names"),
    path("s/<slug:key>/links/", settings.links, name="regulars_links"),
    path("s/<slug:key>/delete/", settings.delete, name="regulars_delete"),
    path("t/<slug:key>/regulars/", founding.found_from, name="found_from_game"),
]
