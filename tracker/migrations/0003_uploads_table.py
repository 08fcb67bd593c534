from datetime import timedelta

from django.apps.registry import Apps
from django.core.management import call_command
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def move_uploads_out_of_sessions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    call_command("createcachetable", "tracker_upload", database=database, verbosity=0)
    # 0.1.0 kept uploads as sessions of six hours, where anonymising no longer looks for them.
    sessions = apps.get_model("sessions", "Session").objects.using(database)
    sessions.filter(expire_date__lte=timezone.now() + timedelta(hours=6)).delete()


class Migration(migrations.Migration):

    dependencies = [
        ("sessions", "0001_initial"),
        ("tracker", "0002_links_and_secret_key"),
    ]

    operations = [migrations.RunPython(move_uploads_out_of_sessions, migrations.RunPython.noop)]
