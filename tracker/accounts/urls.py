from django.contrib.auth import views
from django.urls import path

from league.views.pending import pending

urlpatterns = [
    path("", pending, name="account"),
    path("login/", views.LoginView.as_view(), name="login"),
    path("logout/", views.LogoutView.as_view(), name="logout"),
    path("people/", pending, name="people"),
]
