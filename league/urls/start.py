from django.urls import path

from league.views import start

urlpatterns = [
    path("new/", start.start, name="start_sheet"),
    path("sheets/", start.my_sheets, name="my_sheets"),
]
