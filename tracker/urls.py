from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("league.urls")),
    path("accounts/", include("tracker.accounts.urls")),
    path("admin/", admin.site.urls),
]
