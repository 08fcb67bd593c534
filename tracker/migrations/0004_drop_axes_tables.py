from django.db import migrations

# 0.1.0 counted wrong passwords with django-axes, whose tables hold user names and network addresses.
TABLES = ["accessattemptexpiration", "accessattempt", "accessfailurelog", "accesslog"]


class Migration(migrations.Migration):

    dependencies = [
        ("tracker", "0003_uploads_table"),
    ]

    operations = [
        migrations.RunSQL([f"DROP TABLE IF EXISTS axes_{table}" for table in TABLES], migrations.RunSQL.noop),
    ]
