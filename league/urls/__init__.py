from django.urls import include, path

from league.api import api
from league.views.language import switch_language

urlpatterns = [
    # First, because routes are tried in order and most requests are polls.
    path("api/", api.urls),
    path("", include("league.urls.public")),
    path("", include("league.urls.start")),
    path("", include("league.urls.table")),
    path("", include("league.urls.organiser")),
    path("", include("league.urls.hall")),
    path("", include("league.urls.corrections")),
    path("", include("league.urls.files")),
    path("", include("league.urls.doors")),
    path("language/<slug:language>/", switch_language, name="switch_language"),
]
