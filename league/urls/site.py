from django.urls import path

from league.views.site import language, pages

urlpatterns = [
    path("imprint/", pages.imprint, name="imprint"),
    path("privacy/", pages.privacy, name="privacy"),
    path("robots.txt", pages.robots, name="robots"),
    path("organise/site/", pages.edit_site, name="site_settings"),
    path("language/<slug:language>/", language.switch_language, name="switch_language"),
]
