from django.urls import path

from league.views import players

SEASON = "organise/seasons/<slug:slug>/"

urlpatterns = [
    path(SEASON + "players/", players.season_players, name="season_players"),
    path(SEASON + "players/new/", players.new_player, name="new_season_player"),
    path("organise/players/", players.all_players, name="organise_players"),
    path("organise/players/new/", players.new_player, name="new_player"),
    path("organise/players/<int:player_id>/", players.edit_player, name="organise_player"),
]
