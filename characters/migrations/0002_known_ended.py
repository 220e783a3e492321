from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0001_initial'),
        ('characters', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='ongoing',
            name='known_ended',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name='ongoing',
            index=models.Index(condition=models.Q(('known_ended', False), ('void', False)), fields=['creature', 'ends_at'], name='not_ended'),
        ),
        migrations.RunSQL(
            "UPDATE characters_ongoing SET known_ended = true"
            " WHERE id IN (SELECT ongoing_id FROM characters_ending WHERE NOT void)",
            migrations.RunSQL.noop,
        ),
    ]
