from django.urls import path

from league.views import home, standings
from league.views.pending import pending

urlpatterns = [
    path("", home.home, name="home"),
    path("seasons/<slug:slug>/", standings.standings, name="standings"),
    path("seasons/<slug:slug>/days/", standings.match_days, name="match_days"),
    path("seasons/<slug:slug>/days/<int:day_id>/", standings.match_day, name="day_standings"),
    path("seasons/<slug:slug>/players/<int:player_id>/", pending, name="season_player"),
    path("seasons/<slug:slug>/records/", pending, name="season_records"),
    path("seasons/<slug:slug>/rules/", pending, name="season_rules"),
    path("seasons/<slug:slug>/embed/", pending, name="embedded_standings"),
    path("seasons/<slug:slug>/share/", pending, name="share_standings"),
    path("sheets/<uuid:sheet_id>/", pending, name="sheet"),
    path("players/<int:player_id>/", pending, name="player"),
    path("rules/", pending, name="rules"),
]
