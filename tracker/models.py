from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """Every account may keep score. `league.web.access` says what makes an organiser or an admin."""

    # When the one-time link that sets this account's password was made. A newer link ends the older one.
    link_made_at = models.DateTimeField(null=True, blank=True, editable=False)


class SecretKey(models.Model):
    """Made at the first start. It is in the database so that all servers of one site share it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    value = models.CharField(max_length=100)

    def __str__(self) -> str:
        return "secret key"
