from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class TrackerConfig(AppConfig):
    name = "tracker"

    def ready(self) -> None:
        from tracker.backups.automatic import back_up_before_migrating

        pre_migrate.connect(back_up_before_migrating, sender=self)
