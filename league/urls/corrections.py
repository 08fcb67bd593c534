from django.urls import path

from league.views.corrections import (
    deal_corrections,
    log,
    merging,
    moving,
    objections,
    privacy,
    sheet_corrections,
)

SHEET = "organise/sheets/<uuid:sheet_id>"
TABLE = "t/<slug:key>/corrections"
DEAL = "deals/<int:deal_id>"

urlpatterns = [
    path(f"{SHEET}/", sheet_corrections.overview, name="sheet_corrections"),
    path(f"{SHEET}/void/", sheet_corrections.void_sheet, name="void_sheet"),
    path(f"{SHEET}/replace/", sheet_corrections.replace_player, name="replace_player"),
    path(f"{SHEET}/out-of-season/", moving.out_of_season, name="move_out_of_season"),
    path(f"{SHEET}/insert/", deal_corrections.insert_deal, name="insert_deal"),
    path(f"{SHEET}/{DEAL}/", deal_corrections.correct_deal, name="correct_deal"),
    path(f"{SHEET}/{DEAL}/move/", deal_corrections.move_hand, name="move_hand"),
    path(f"{SHEET}/{DEAL}/void/", deal_corrections.void_deal, name="void_deal"),
    path(f"{SHEET}/{DEAL}/note/", deal_corrections.note_deal, name="note_deal"),
    path(f"{TABLE}/", sheet_corrections.overview, name="table_corrections"),
    path(f"{TABLE}/into-season/", moving.into_season, name="move_into_season"),
    path(f"{TABLE}/insert/", deal_corrections.insert_deal, name="table_insert_deal"),
    path(f"{TABLE}/{DEAL}/", deal_corrections.correct_deal, name="table_correct_deal"),
    path(f"{TABLE}/{DEAL}/object/", objections.object_from_table, name="table_object_to_deal"),
    path(f"sheets/<uuid:sheet_id>/{DEAL}/object/", objections.object_from_sheet, name="object_to_deal"),
    path("organise/objections/<int:objection_id>/", objections.answer, name="answer_objection"),
    path("organise/seasons/<slug:slug>/log/", log.season_log, name="season_log"),
    path("organise/changes/<int:change_id>/revert/", log.revert, name="revert_change"),
    path("organise/players/<int:player_id>/merge/", merging.merge_players, name="merge_players"),
    path("organise/privacy/", privacy.find_person, name="find_person"),
    path("organise/players/<int:player_id>/privacy/", privacy.player_privacy, name="player_privacy"),
    path("organise/players/<int:player_id>/anonymise/", privacy.anonymise, name="anonymise_player"),
    path("organise/players/<int:player_id>/data.json", privacy.export_player, name="export_player"),
]
