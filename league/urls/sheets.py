from django.urls import path

from league.views.sheets import links, start, table, table_offline

urlpatterns = [
    path("new/", start.start, name="start_sheet"),
    path("sheets/", start.my_sheets, name="my_sheets"),
    path("t/", table_offline.resume, name="table_resume"),
    path("t/worker.js", table_offline.worker, name="table_worker"),
    path("t/<slug:key>/", table.table, name="table"),
    path("t/<slug:key>/app.webmanifest", table_offline.manifest, name="table_manifest"),
    path("w/<slug:watch_key>/", table.watch, name="watch"),
    path("organise/sheets/<uuid:sheet_id>/links/", links.sheet_links, name="sheet_links"),
]
