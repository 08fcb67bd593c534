from django.urls import path

from league.views import check_in, draw, match_days, players, season_settings, seasons, seating

SEASON, DAY, ROUND = (
    "organise/seasons/<slug:slug>/",
    "organise/days/<int:day_id>/",
    "organise/rounds/<int:round_id>/",
)

urlpatterns = [
    path("organise/", seasons.home, name="organise"),
    path("organise/new-season/", season_settings.new_season, name="new_season"),
    path("organise/rule-sentences/", season_settings.rule_sentences, name="rule_sentences"),
    path(SEASON, seasons.season_page, name="organise_season"),
    path(SEASON + "settings/", season_settings.edit_season, name="edit_season"),
    path(SEASON + "copy/", season_settings.next_season, name="copy_season"),
    path(SEASON + "publish/", seasons.publish, name="publish_season"),
    path(SEASON + "close/", seasons.close, name="close_season"),
    path(SEASON + "organisers/", seasons.organisers, name="season_organisers"),
    path(SEASON + "players/", players.season_players, name="season_players"),
    path(SEASON + "players/new/", players.new_player, name="new_season_player"),
    path(SEASON + "new-day/", match_days.new_day, name="new_day"),
    path(DAY, match_days.day_page, name="organise_day"),
    path(DAY + "edit/", match_days.edit_day, name="edit_day"),
    path(DAY + "remove/", match_days.remove_day, name="remove_day"),
    path(DAY + "check-in/", check_in.check_in_page, name="check_in"),
    path(DAY + "check-in/search/", check_in.search, name="check_in_search"),
    path(DAY + "check-in/change/", check_in.change_attendance, name="change_attendance"),
    path(DAY + "check-in/paste/", check_in.paste, name="check_in_paste"),
    path(DAY + "draw/", draw.draw, name="draw"),
    path(ROUND, seating.round_page, name="organise_round"),
    path(ROUND + "redraw/", draw.redraw, name="redraw"),
    path(ROUND + "discard/", draw.discard, name="discard_round"),
    path(ROUND + "latecomer/", seating.latecomer, name="latecomer"),
    path("organise/sheets/<uuid:sheet_id>/seating/", seating.sheet_seating, name="sheet_seating"),
    path("organise/players/", players.all_players, name="organise_players"),
    path("organise/players/new/", players.new_player, name="new_player"),
    path("organise/players/<int:player_id>/", players.edit_player, name="organise_player"),
]
