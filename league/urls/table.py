from django.urls import path

from league.views import table, table_offline

urlpatterns = [
    path("t/", table_offline.resume, name="table_resume"),
    path("t/worker.js", table_offline.worker, name="table_worker"),
    path("t/<slug:key>/", table.table, name="table"),
    path("t/<slug:key>/app.webmanifest", table_offline.manifest, name="table_manifest"),
    path("w/<slug:watch_key>/", table.watch, name="watch"),
]
