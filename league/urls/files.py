from django.urls import path

from league.views import exports
from league.views.pending import pending

urlpatterns = [
    path("seasons/<slug:slug>/standings.<slug:extension>", exports.standings_file, name="standings_file"),
    path("seasons/<slug:slug>/deals.<slug:extension>", exports.deals_file, name="deals_file"),
    path(
        "seasons/<slug:slug>/days/<int:day_id>/standings.<slug:extension>", exports.day_file, name="day_file"
    ),
    path("sheets/<uuid:sheet_id>/sheet.<slug:extension>", exports.sheet_file, name="sheet_file"),
    path("organise/seasons/<slug:slug>/import/", pending, name="import_files"),
    path("organise/days/<int:day_id>/transfer/", pending, name="day_transfer"),
]
