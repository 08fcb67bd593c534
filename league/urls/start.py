from django.urls import path

from league.views.pending import pending

urlpatterns = [
    path("new/", pending, name="start_sheet"),
    path("sheets/", pending, name="my_sheets"),
]
