from django.urls import path

from league.views.pending import pending

urlpatterns = [
    path("organise/days/<int:day_id>/desk/", pending, name="desk"),
    path("organise/days/<int:day_id>/print/", pending, name="print_menu"),
    path("organise/days/<int:day_id>/projector/", pending, name="projector"),
    path("t/<slug:key>/next/", pending, name="table_next"),
    path("code/", pending, name="table_code"),
]
