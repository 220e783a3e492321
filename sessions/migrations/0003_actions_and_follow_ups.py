import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0006_tvs'),
        ('game_sessions', '0002_removed_messages'),
    ]

    operations = [
        migrations.AddField(
            model_name='combatant',
            name='acted_in',
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name='combatant',
            name='deeds',
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name='play',
            name='at_place',
            field=models.CharField(blank=True, db_default='', max_length=36),
        ),
        migrations.AddField(
            model_name='play',
            name='remarks',
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.CreateModel(
            name='ActionTaken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('void', models.BooleanField(default=False)),
                ('step', models.CharField(blank=True, max_length=80)),
                ('turn', models.IntegerField()),
                ('combatant_ids', models.JSONField()),
                ('deeds', models.JSONField()),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.logentry')),
                ('fight', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='game_sessions.fight')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FollowUp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('void', models.BooleanField(default=False)),
                ('step', models.CharField(blank=True, max_length=80)),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.logentry')),
                ('follower', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.logentry')),
            ],
            options={
                'abstract': False,
            },
        ),
    ]
