from django.urls import path

from league.views.pending import pending

urlpatterns = [
    path("", pending, name="home"),
    path("seasons/<slug:slug>/", pending, name="standings"),
    path("seasons/<slug:slug>/days/<int:day_id>/", pending, name="day_standings"),
    path("seasons/<slug:slug>/rules/", pending, name="season_rules"),
    path("sheets/<uuid:sheet_id>/", pending, name="sheet"),
    path("players/<int:player_id>/", pending, name="player"),
    path("rules/", pending, name="rules"),
]
