from django.urls import include, path

from league.api import api

urlpatterns = [
    # First, because routes are tried in order and most requests are polls.
    path("api/", api.urls),
    path("", include("league.urls.results")),
    path("", include("league.urls.sheets")),
    path("", include("league.urls.regulars")),
    path("", include("league.urls.match_days")),
    path("", include("league.urls.seasons")),
    path("", include("league.urls.players")),
    path("", include("league.urls.corrections")),
    path("", include("league.urls.transfer")),
    path("", include("league.urls.site")),
]
