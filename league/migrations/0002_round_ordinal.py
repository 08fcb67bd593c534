from typing import Any

from django.db import migrations, models


def count_rounds(apps: Any, schema_editor: Any) -> None:
    """On a match day with a draw, only the drawn rounds are counted."""
    rounds = apps.get_model("league", "Round").objects.using(schema_editor.connection.alias)
    drawn = rounds.exclude(seating="free")
    rounds.exclude(match_day__in=drawn.values("match_day")).update(ordinal=models.F("number"))
    counted: dict[int, int] = {}
    for pk, day in list(drawn.order_by("number").values_list("pk", "match_day")):
        counted[day] = counted.get(day, 0) + 1
        rounds.filter(pk=pk).update(ordinal=counted[day])


class Migration(migrations.Migration):
    dependencies = [("league", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="round",
            name="ordinal",
            field=models.PositiveSmallIntegerField(blank=True, editable=False, null=True),
        ),
        migrations.RunPython(count_rounds, migrations.RunPython.noop),
    ]
