import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0007_money'),
    ]

    operations = [
        migrations.CreateModel(
            name='SeasonRevision',
            fields=[
                ('season', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='league.season')),
                ('number', models.PositiveBigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name='revision',
            name='last_site_wide',
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
