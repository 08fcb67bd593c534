import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0002_round_ordinal'),
    ]

    operations = [
        migrations.AddField(
            model_name='matchday',
            name='starts_at',
            field=models.TimeField(blank=True, null=True, verbose_name='start time'),
        ),
        migrations.AddField(
            model_name='season',
            name='kind',
            field=models.CharField(choices=[('league', 'league'), ('tournament', 'tournament'), ('regulars', 'table of regulars')], default='league', max_length=10, verbose_name='kind'),
        ),
        migrations.CreateModel(
            name='Stage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=40, verbose_name='name')),
                ('round_count', models.PositiveSmallIntegerField(default=3, verbose_name='rounds')),
                ('round_length', models.PositiveSmallIntegerField(default=1, verbose_name='games a round')),
                ('table_size', models.PositiveSmallIntegerField(default=4, verbose_name='players at a table')),
                ('prefers_larger', models.BooleanField(default=False, verbose_name='those left over make larger tables')),
                ('seeded', models.BooleanField(default=False, verbose_name='seated by standing')),
                ('carries_points', models.BooleanField(default=False, verbose_name='points are carried over')),
                ('going_on', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='players who go on')),
                ('going_on_per_table', models.BooleanField(default=False, verbose_name='from each table')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='stages', to='league.season')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.AddField(
            model_name='round',
            name='stage',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='rounds', to='league.stage'),
        ),
        migrations.AddConstraint(
            model_name='stage',
            constraint=models.UniqueConstraint(fields=('season', 'number'), name='one_stage'),
        ),
    ]
