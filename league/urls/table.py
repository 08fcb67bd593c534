from django.urls import path

from league.views.pending import pending

urlpatterns = [
    path("t/<slug:key>/", pending, name="table"),
    path("w/<slug:watch_key>/", pending, name="watch"),
]
