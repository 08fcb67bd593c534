from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def take_places_away(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A running token game keeps its places: nobody has a game there before its end."""
    stints = apps.get_model("league", "Stint").objects.using(editor.connection.alias)
    by_points = Q(sheet__options__scoring="points") | Q(sheet__totals_only=True)
    stints.filter(by_points, games=0).update(place=None)


class Migration(migrations.Migration):
    dependencies = [("league", "0003_stages")]
    operations = [migrations.RunPython(take_places_away, migrations.RunPython.noop)]
