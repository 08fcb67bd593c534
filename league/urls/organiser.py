from django.urls import path

from league.views.pending import pending

urlpatterns = [
    path("organise/", pending, name="organise"),
    path("organise/seasons/<slug:slug>/", pending, name="organise_season"),
    path("organise/days/<int:day_id>/", pending, name="organise_day"),
    path("organise/days/<int:day_id>/check-in/", pending, name="check_in"),
    path("organise/days/<int:day_id>/draw/", pending, name="draw"),
    path("organise/rounds/<int:round_id>/", pending, name="organise_round"),
    path("organise/rounds/<int:round_id>/latecomer/", pending, name="latecomer"),
    path("organise/players/", pending, name="organise_players"),
    path("organise/players/<int:player_id>/", pending, name="organise_player"),
    path("organise/sheets/<uuid:sheet_id>/seating/", pending, name="sheet_seating"),
]
