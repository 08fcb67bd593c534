from django.contrib.auth.views import LogoutView
from django.urls import path

from tracker.accounts import people, signing_in

urlpatterns = [
    path("", people.account, name="account"),
    path("login/", signing_in.SignInView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("first-admin/<slug:token>/", signing_in.first_admin, name="first_admin"),
    path("welcome/<slug:token>/", signing_in.welcome, name="welcome"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/", people.person, name="person"),
    path("people/<int:user_id>/link/", people.new_link, name="new_link"),
    path("people/<int:user_id>/activate/", people.activate, name="activate"),
    path("people/<int:user_id>/deactivate/", people.deactivate, name="deactivate"),
]
