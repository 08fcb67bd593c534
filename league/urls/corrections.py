from django.urls import path

from league.views.pending import pending

urlpatterns = [
    path("organise/sheets/<uuid:sheet_id>/", pending, name="sheet_corrections"),
    path("organise/sheets/<uuid:sheet_id>/deals/<int:deal_id>/", pending, name="correct_deal"),
    path("t/<slug:key>/corrections/", pending, name="table_corrections"),
    path("sheets/<uuid:sheet_id>/deals/<int:deal_id>/object/", pending, name="object_to_deal"),
    path("organise/objections/<int:objection_id>/", pending, name="answer_objection"),
    path("organise/seasons/<slug:slug>/log/", pending, name="season_log"),
    path("organise/players/<int:player_id>/merge/", pending, name="merge_players"),
]
