from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Every account may keep score. `league.access` says what makes an organiser or an admin."""
